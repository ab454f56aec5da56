// The original picture, with the reading and the user's corrections over it. It reports drags in the picture's pixels.
import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

/** @typedef {[number, number]} Point Row and column. */

/** Sizes in pixels of the screen. */
const BRUSH_RADIUS = { wall: 2.5, floor: 6 };
const [END_RADIUS, POINTER_REACH] = [7, 3];

/** @param {Point[]} points */
const pathOf = (points) => `M${[points[0], ...points].map(([row, column]) => `${column},${row}`).join(" ")}`;

/** Top, left, bottom and right of a drag. @param {Point[]} points */
export function boxOf(points) {
  const corners = [points[0], points[points.length - 1]];
  return [Math.min, Math.max].flatMap((most) =>
    [0, 1].map((axis) => Math.round(most(...corners.map((at) => at[axis])))),
  );
}

/**
 * @param {{bitmap: {image: ImageBitmap, width: number, height: number}, hints: Record<string, any>, tool: string,
 *   overlay: any, opacity: number, zoom: number, onDrag: (points: Point[], radius: number) => unknown}} props
 */
export function Sheet({ bitmap: { image, width, height }, hints, tool, overlay, opacity, zoom, onDrag }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const drag = useSignal(/** @type {{points: Point[], radius: number, isOver?: boolean} | null} */ (null));
  useLayoutEffect(() => canvas.current?.getContext("2d")?.drawImage(image, 0, 0), [image]);

  /** @param {import("preact").TargetedPointerEvent<SVGSVGElement>} event */
  async function follow({ type, currentTarget, clientX, clientY, pointerId, isPrimary }) {
    if (tool === "move" || !isPrimary) return;
    const box = currentTarget.getBoundingClientRect();
    const scale = width / box.width;
    const within = (/** @type {number} */ at, /** @type {number} */ size) => Math.max(0, Math.min(size, at * scale));
    const point = /** @type {Point} */ ([within(clientY - box.top, height), within(clientX - box.left, width)]);
    const now = drag.peek();
    if (type === "pointerdown") {
      currentTarget.setPointerCapture(pointerId);
      drag.value = { points: [point], radius: scale * (BRUSH_RADIUS[/** @type {"wall"} */ (tool)] ?? POINTER_REACH) };
    } else if (now && !now.isOver) {
      const next = { ...now, points: [...now.points, point], isOver: type !== "pointermove" };
      drag.value = next;
      if (type === "pointerup") await onDrag(next.points, next.radius);
      if (next.isOver && drag.peek() === next) drag.value = null;
    }
  }

  const { points, radius } = drag.value ?? {};
  /** @type {[string, number, Point[]][]} */
  const strokes = [...(hints.strokes ?? []), ...(points ? [[tool, radius, points]] : [])];
  const [top, left, bottom, right] = (points && tool === "crop" ? boxOf(points) : hints.crop) ?? [0, 0, height, width];
  const picks = strokes.filter(([role]) => role === "start" || role === "goal").map(([role, , [at]]) => [role, at]);
  const ends = overlay?.ends.map((/** @type {Point} */ at, /** @type {number} */ k) => [k ? "goal" : "start", at]);
  return (
    <div class="sheet preview">
      <div style={{ "--aspect": width / height, "--zoom": zoom }}>
        <canvas ref={canvas} width={image.width} height={image.height} />
        <svg
          viewBox={`0 0 ${width} ${height}`}
          role="img"
          aria-label="The picture, with the reading over it"
          data-tool={tool}
          onPointerDown={follow}
          onPointerMove={follow}
          onPointerUp={follow}
          onPointerCancel={follow}
        >
          {strokes.map(
            ([role, reach, line], index) =>
              role in BRUSH_RADIUS && (
                <path key={index} class={`painted ${role}`} stroke-width={2 * reach} d={pathOf(line)} />
              ),
          )}
          <path class="walls" opacity={opacity} d={overlay?.walls} />
          <path class="route" d={overlay?.route} />
          {(ends?.length && !points ? ends : picks).map((/** @type {[string, Point]} */ [role, at]) => (
            <path key={`${role}${at}`} class={`end ${role}`} stroke-width={2 * END_RADIUS} d={pathOf([at])} />
          ))}
          <path class="cropped" d={`M0,0H${width}V${height}H0zM${left},${top}V${bottom}H${right}V${top}z`} />
        </svg>
      </div>
    </div>
  );
}
