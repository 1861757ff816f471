"""Reading other tools' files. Readers make neutral stat blocks; each rule system maps those its own way."""
