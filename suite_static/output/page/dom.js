// The scripts in this folder are joined into one module. Report text only ever becomes text nodes.

const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat().filter(Boolean));
  return node;
}

const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const placeOf = (entry) => (entry.line ? `${entry.path}:${entry.line}` : entry.path);

const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

// Messages set names in backticks.
const withCode = (text) =>
  text.split(/`+([^`\n]+)`+/).map((part, index) => (index % 2 ? html("code", {}, part) : part));

const prose = (text) => text && html("p", { class: "prose" }, withCode(text));

function button(text, attributes, onClick) {
  const node = html("button", { type: "button", ...attributes }, text);
  node.addEventListener("click", () => onClick(node));
  return node;
}
