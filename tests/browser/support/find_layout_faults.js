// Lists text and controls that are clipped or overlap. If a dialog is open, only the top one is
// checked.
// biome-ignore lint/correctness/noUnusedVariables: a test calls it.
function layoutFaults() {
  const SLACK = 1.5;
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const faults = [];
  const name = (node) => (node.ariaLabel || node.textContent).trim().slice(0, 40);
  const isClipped = (element) =>
    element && (getComputedStyle(element).clipPath === "inset(50%)" || isClipped(element.parentElement));
  const shown = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    !isClipped(element) &&
    !element.closest(".hover-hint, svg, option, #fallback");
  const AXES = [
    ["left", "right", "overflowX"],
    ["top", "bottom", "overflowY"],
  ];

  /** Return the visible part of a box. Report a fault if scrolling cannot show the rest. */
  function visiblePart(node, { left, right, top, bottom }, from) {
    const box = { left, right, top, bottom };
    for (const [low, high, overflow] of AXES) {
      const cut = (frame, by) => {
        if (box[low] < frame[low] - SLACK || box[high] > frame[high] + SLACK) {
          faults.push(`"${name(node)}" runs out of ${by} at the ${low} or ${high}`);
        }
      };
      for (let each = from; each && each !== document.body; each = each.parentElement) {
        const [style, frame] = [getComputedStyle(each), each.getBoundingClientRect()];
        if (/auto|scroll/.test(style[overflow])) {
          box[low] = Math.max(box[low], frame[low]);
          box[high] = Math.min(box[high], frame[high]);
          if (box[low] >= box[high]) return null;
        } else if (style.textOverflow === "ellipsis") {
          box[high] = Math.min(box[high], frame[high]);
        } else if (style[overflow] !== "visible" || each.matches(".button, .sheet")) {
          cut(frame, each.className);
        }
        if (each.matches("[popover], dialog")) break;
      }
      cut({ left: 0, top: 0, right: innerWidth, bottom: innerHeight }, "the screen");
    }
    return box;
  }

  const things = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (!node.textContent.trim() || !shown(node.parentElement)) continue;
    const range = document.createRange();
    range.selectNode(node);
    for (const { left, right, top, bottom } of range.getClientRects()) {
      // A line's box is taller than its letters.
      const lead = (bottom - top) / 4;
      const inked = { left, right, top: top + lead, bottom: bottom - lead };
      things.push({ node, box: visiblePart(node, inked, node.parentElement) });
    }
  }
  const solids = ".button, .sheet:not(dialog), input[type=text], select";
  for (const node of [...root.querySelectorAll(solids)].filter(shown)) {
    const from = node.matches("[popover]") ? null : node.parentElement;
    things.push({ node, box: visiblePart(node, node.getBoundingClientRect(), from) });
  }

  // These elements are meant to cover what is behind them.
  const layerOf = (node) => {
    const element = node.parentElement && node.nodeType === Node.TEXT_NODE ? node.parentElement : node;
    return element.closest("[popover], .launch, .launch-bar, .cue, .pinned .buttons, .review-actions, .sortable-table thead");
  };
  const seen = things.filter(({ box }) => box).map((each) => ({ ...each, layer: layerOf(each.node) }));
  const meet = (a, b) =>
    AXES.every(([low, high]) => Math.min(a[high], b[high]) - Math.max(a[low], b[low]) > SLACK);
  seen.forEach((a, at) => {
    for (const b of seen.slice(at + 1)) {
      const apart = a.layer !== b.layer || a.node.contains(b.node) || b.node.contains(a.node);
      if (!apart && meet(a.box, b.box)) faults.push(`"${name(a.node)}" lies on "${name(b.node)}"`);
    }
  });
  for (const each of root.querySelectorAll(".dialog > .body, .selection > .body, .title")) {
    if (each.scrollWidth > each.clientWidth + SLACK) faults.push(`${each.className} scrolls sideways`);
  }
  return [...new Set(faults)];
}
