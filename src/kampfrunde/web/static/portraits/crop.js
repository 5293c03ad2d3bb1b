// A square of a picture on a canvas, which a finger, the mouse or the keys move and zoom.
const KEY_STEP = 0.05;
const WHEEL_STEP = 0.002;

export class Crop {
  #canvas;
  #zoom;
  /** @type {ImageBitmap | null} */
  #picture = null;
  /** The middle of the square, in the picture's pixels. */
  #middle = [0, 0];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {HTMLInputElement} zoom a slider, at 1 for the largest square that fits
   */
  constructor(canvas, zoom) {
    this.#canvas = canvas;
    this.#zoom = zoom;
    let last = [0, 0];
    zoom.addEventListener("input", () => this.#move(0, 0));
    canvas.addEventListener("pointerdown", ({ pointerId, clientX, clientY, isPrimary }) => {
      if (!isPrimary) return;
      canvas.setPointerCapture(pointerId);
      last = [clientX, clientY];
    });
    canvas.addEventListener("pointermove", ({ pointerId, clientX, clientY, isPrimary }) => {
      if (!isPrimary || !canvas.hasPointerCapture(pointerId)) return;
      this.#move((clientX - last[0]) / canvas.clientWidth, (clientY - last[1]) / canvas.clientHeight);
      last = [clientX, clientY];
    });
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      zoom.valueAsNumber -= event.deltaY * WHEEL_STEP;
      this.#move(0, 0);
    });
    canvas.addEventListener("keydown", (event) => {
      const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
      if (!way) return;
      event.preventDefault();
      this.#move(way[0] * KEY_STEP, way[1] * KEY_STEP);
    });
  }

  /** A tall picture begins at its top, where the head is. @param {ImageBitmap} picture */
  show(picture) {
    this.#picture?.close();
    this.#picture = picture;
    this.#zoom.valueAsNumber = 1;
    this.#middle = [picture.width / 2, 0];
    this.#move(0, 0);
  }

  /** @returns {Promise<File>} */
  file() {
    return new Promise((resolve) => this.#canvas.toBlob((blob) => resolve(new File(blob ? [blob] : [], "portrait.png"))));
  }

  /** Pushes the picture by shares of the square, which never leaves it. @type {(across: number, down: number) => void} */
  #move(across, down) {
    const [picture, pen] = [this.#picture, this.#canvas.getContext("2d")];
    if (!picture || !pen) return;
    const side = Math.min(picture.width, picture.height) / this.#zoom.valueAsNumber;
    /** @type {(wanted: number, length: number) => number} */
    const within = (wanted, length) => Math.max(side / 2, Math.min(length - side / 2, wanted));
    const [x, y] = [within(this.#middle[0] - across * side, picture.width), within(this.#middle[1] - down * side, picture.height)];
    this.#middle = [x, y];
    const { width, height } = this.#canvas;
    pen.clearRect(0, 0, width, height);
    pen.imageSmoothingQuality = "high";
    pen.drawImage(picture, x - side / 2, y - side / 2, side, side, 0, 0, width, height);
  }
}
