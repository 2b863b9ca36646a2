// Where a grid's cells fall on the picture.

const USUAL_LINES = 5;

/**
 * The projective map from a column and a row to the picture, in its closed form for a square.
 * @param {PictureGrid} grid
 * @returns {(column: number, row: number) => Point}
 */
function projection({ corners, rows, columns }) {
  const [[x0, y0], [x1, y1], [x2, y2], [x3, y3]] = corners;
  const skewX = x0 - x1 + x2 - x3;
  const skewY = y0 - y1 + y2 - y3;
  const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const farAcross = (skewX * (y3 - y2) - (x3 - x2) * skewY) / area;
  const farDown = ((x1 - x2) * skewY - skewX * (y1 - y2)) / area;
  return (column, row) => {
    const across = column / columns;
    const down = row / rows;
    const depth = farAcross * across + farDown * down + 1;
    const x = x0 + (x1 - x0 + farAcross * x1) * across + (x3 - x0 + farDown * x3) * down;
    const y = y0 + (y1 - y0 + farAcross * y1) * across + (y3 - y0 + farDown * y3) * down;
    return [x / depth, y / depth];
  };
}

/**
 * The upright box that stands for a cell, counted row by row.
 * @param {PictureGrid} grid
 * @param {number} cell
 * @returns {PictureBox}
 */
export function boxOfCell(grid, cell) {
  const point = projection(grid);
  const column = (cell % grid.columns) + 0.5;
  const row = Math.floor(cell / grid.columns) + 0.5;
  const [x, y] = point(column, row);
  const width = distance(point(column - 0.5, row), point(column + 0.5, row));
  const height = distance(point(column, row - 0.5), point(column, row + 0.5));
  return { left: x - width / 2, top: y - height / 2, width, height };
}

/**
 * @param {Point} from
 * @param {Point} to
 */
const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

/** Whether the corners go clockwise round a convex shape. @param {Point[]} corners */
export function isClockwise(corners) {
  return corners.every(([ax, ay], index) => {
    const [bx, by] = corners[(index + 1) % 4];
    const [cx, cy] = corners[(index + 2) % 4];
    return (bx - ax) * (cy - ay) - (by - ay) * (cx - ax) > 1;
  });
}

/**
 * @param {Point[]} points
 * @param {number} margin as a share of the longer side
 * @returns {PictureBox}
 */
export function boxAround(points, margin) {
  const xs = points.map(([x]) => x);
  const ys = points.map(([, y]) => y);
  const left = Math.min(...xs);
  const top = Math.min(...ys);
  const width = Math.max(...xs) - left;
  const height = Math.max(...ys) - top;
  const extra = margin * Math.max(width, height);
  return {
    left: left - extra,
    top: top - extra,
    width: width + 2 * extra,
    height: height + 2 * extra,
  };
}

/**
 * @param {PictureBox} box
 * @returns {Point[]}
 */
export function cornersOf({ left, top, width, height }) {
  return [
    [left, top],
    [left + width, top],
    [left + width, top + height],
    [left, top + height],
  ];
}

/**
 * Lays a node over part of the picture, of which its parent shows `view`.
 * @param {HTMLElement} node
 * @param {PictureBox} box
 * @param {PictureBox} view
 */
export function lay(node, box, view) {
  node.style.left = `${(100 * (box.left - view.left)) / view.width}%`;
  node.style.top = `${(100 * (box.top - view.top)) / view.height}%`;
  node.style.width = `${(100 * box.width) / view.width}%`;
  node.style.height = `${(100 * box.height) / view.height}%`;
}

/**
 * A square in the middle, for the user to drag into place.
 * @param {{ width: number, height: number }} picture
 * @returns {PictureGrid}
 */
export function usualGrid({ width, height }) {
  const side = Math.max(2, 0.7 * Math.min(width, height));
  const box = { left: (width - side) / 2, top: (height - side) / 2, width: side, height: side };
  return { corners: cornersOf(box), rows: USUAL_LINES, columns: USUAL_LINES };
}

/** The grid's lines, as an SVG path. @param {PictureGrid} grid */
export function linesOf(grid) {
  const point = projection(grid);
  const lines = [];
  for (let row = 0; row <= grid.rows; row++) {
    lines.push(`M${point(0, row)}L${point(grid.columns, row)}`);
  }
  for (let column = 0; column <= grid.columns; column++) {
    lines.push(`M${point(column, 0)}L${point(column, grid.rows)}`);
  }
  return lines.join("");
}
