// Describes the page as plain objects and brings the real one in line, so that cards keep their focus and motion.

export function h(tag, attributes, ...children) {
  const [name, ...classes] = tag.split(".");
  const { key, svg, ...rest } = attributes ?? {};
  rest.class = [...classes.map((word) => `hk-${word}`), rest.class].filter(Boolean).join(" ") || null;
  const kept = children.flat(3).filter((child) => child || child === 0);
  return { name, key: `${tag}/${key ?? ""}`, svg, attributes: rest, children: kept };
}

function patch(parent, children) {
  const spare = [...parent.childNodes];
  const nodes = children.map((child) => {
    const key = child.name ? child.key : undefined;
    const at = spare.findIndex((node) => node.hkKey === key);
    const node = at >= 0 ? spare.splice(at, 1)[0] : child.name ? document.createElement(child.name) : new Text();
    if (child.name) update(node, child);
    else if (node.data !== String(child)) node.data = child;
    return node;
  });
  for (const node of spare) node.remove();
  for (const [at, node] of nodes.entries()) {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at]);
  }
}

export function update(node, { key, svg, attributes, children }) {
  node.hkKey = key;
  for (const name of Object.keys({ ...node.hkAttributes, ...attributes })) {
    const value = attributes[name];
    if (value === node.hkAttributes?.[name]) continue;
    if (value == null || value === false) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : value);
  }
  node.hkAttributes = attributes;
  // Only our own card art is ever markup. Every sentence goes in as text.
  if (svg === undefined) patch(node, children);
  else if (node.hkSvg !== svg) node.innerHTML = node.hkSvg = svg;
}
