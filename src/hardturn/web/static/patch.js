// Bringing part of the page up to date in place, so that focus, scrolling and half-typed text survive.

/** Make `element` hold `markup`. Children are matched by id, and otherwise by order. */
export function patch(element, markup) {
  const wanted = element.cloneNode(false);
  wanted.innerHTML = markup.trim();
  patchChildren(element, wanted);
}

function patchChildren(parent, wanted) {
  const named = new Map([...parent.children].filter((child) => child.id).map((child) => [child.id, child]));
  const staying = new Set([...wanted.children].map((child) => child.id));
  for (const [id, child] of named) if (!staying.has(id)) child.remove();
  const unnamed = Map.groupBy([...parent.childNodes].filter((node) => !node.id), (node) => node.nodeName);
  const nodes = [...wanted.childNodes].map((fresh) => {
    const old = fresh.id ? named.get(fresh.id) : unnamed.get(fresh.nodeName)?.shift();
    return old?.nodeName === fresh.nodeName ? patchNode(old, fresh) : fresh;
  });
  const kept = new Set(nodes);
  for (const node of [...parent.childNodes]) if (!kept.has(node)) node.remove();
  // Moving a node drops its focus, so what holds the focus stays put and the rest move around it.
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next || node.contains(document.activeElement)) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function patchNode(old, fresh) {
  if (old.isEqualNode(fresh)) return old;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.data = fresh.data;
    return old;
  }
  const edited = old === document.activeElement && old.value !== old.dataset.value;
  const isUsers = (name) => name === "open";
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name) && !isUsers(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !isUsers(name)) old.setAttribute(name, value);
  }
  // Scripts fill these themselves.
  if (!old.matches("#overlay, [data-keep]")) patchChildren(old, fresh);
  if ("value" in old.dataset && !edited) old.value = old.dataset.value;
  return old;
}
