// The cards open in a tab of their own, ready for the printer.
addEventListener("load", () => print());
