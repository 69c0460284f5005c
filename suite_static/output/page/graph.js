// The function's dependencies as a tree that grows to the right, with the way to a fault marked.

const BOX = { height: 26, padding: 10, letter: 7.25, rowGap: 8, columnGap: 40, longestName: 36 };

function dependencyTree(entry) {
  const root = { name: entry.qualname, depth: 0, children: [], onPath: entry.status === "fail" };
  const nodes = new Map([["", root]]);
  const add = (parent, name) => {
    const node = { name, parent, depth: parent.depth + 1, children: [] };
    parent.children.push(node);
    nodes.set(name, node);
    return node;
  };
  // The paths to faults go in first, so that they are whole however deep they run.
  for (const { via = [], code_line: line } of entry.findings) {
    let node = root;
    for (const name of via) {
      node = node.children.find((child) => child.name === name) ?? add(node, name);
      node.onPath = true;
    }
    node.atFault ||= Boolean(line);
  }
  for (const [caller, callee, guessed] of entry.view?.calls ?? []) {
    if (!nodes.has(callee)) add(nodes.get(caller), callee).guessed = guessed;
  }
  return root;
}

const flattened = (node) => [node, ...node.children.flatMap(flattened)];

function shortName(name) {
  const letters = [...name];
  if (letters.length <= BOX.longestName) return name;
  const tail = letters.slice(-BOX.longestName).join("");
  return `\u2026${tail.slice(tail.indexOf(".") + 1)}`;
}

function layOut(nodes) {
  const widths = [];
  let row = -1;
  for (const node of nodes) {
    // A first child shares its parent's row.
    if (node.parent?.children[0] !== node) row += 1;
    node.y = 1 + row * (BOX.height + BOX.rowGap);
    node.width = shortName(node.name).length * BOX.letter + 2 * BOX.padding;
    widths[node.depth] = Math.max(widths[node.depth] ?? 0, node.width);
  }
  for (const node of nodes) {
    node.x = node.parent ? node.parent.x + widths[node.depth - 1] + BOX.columnGap : 1;
  }
  return {
    width: Math.max(...nodes.map((node) => node.x + node.width)) + 1,
    height: nodes.at(-1).y + BOX.height + 1,
  };
}

const classesOf = (node) => ["onPath", "atFault", "guessed"].filter((name) => node[name]).join(" ");

function edge(node) {
  const { parent } = node;
  const [from, to] = [parent.y + BOX.height / 2, node.y + BOX.height / 2];
  const bend = node.x - BOX.columnGap / 2;
  const turn = from === to ? "" : `H${bend} V${to - 8} q0 8 8 8`;
  const d = `M${parent.x + parent.width} ${from} ${turn} H${node.x - 1} m-5 -4 l5 4 l-5 4`;
  return svg("path", { d, class: classesOf(node) });
}

function box(node) {
  const { x, y, width, name } = node;
  return svg(
    "g",
    { class: classesOf(node) },
    svg("title", {}, name),
    svg("rect", { x, y, width, height: BOX.height, rx: 6 }),
    svg("text", { x: x + width / 2, y: y + BOX.height / 2 }, shortName(name)),
  );
}

function dependencyPicture(entry) {
  const nodes = flattened(dependencyTree(entry));
  const callees = nodes.slice(1);
  if (!callees.length) return null;
  const label = callees.map((node) => `${node.parent.name} calls ${node.name}`).join("; ");
  const { width, height } = layOut(nodes);
  const viewBox = `0 0 ${width} ${height}`;
  const attributes = { width, height, viewBox, role: "img", "aria-label": label };
  const markedLast = callees.toSorted((a, b) => Boolean(a.onPath) - Boolean(b.onPath));
  const legend = [
    nodes.some((node) => node.atFault) && "A filled box holds a line that disagrees.",
    nodes.some((node) => node.guessed) && "A dashed box is a guess from the name.",
    entry.view?.more_calls && "Only the nearest calls are drawn.",
  ];
  const picture = svg("svg", attributes, markedLast.map(edge), nodes.map(box));
  return [
    html("div", { class: "graph", tabindex: 0 }, picture),
    html("p", { class: "quiet" }, legend.filter(Boolean).join(" ")),
  ];
}
