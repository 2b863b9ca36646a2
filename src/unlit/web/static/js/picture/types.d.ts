// What the picture panel gives the page.

type Point = [x: number, y: number];

/** The state of each look, from the darkest, or null if it is a missing cell. */
type Meanings = (number | null)[];

interface PictureReading {
  /** Digits, with _ for a hole and / between rows. */
  rows: string;
  states: number;
  doubts: string[];
  /** Plain JSON, with which `readAgain` reads a later picture of the same game. */
  template: PictureTemplate;
}

interface PictureBox {
  left: number;
  top: number;
  width: number;
  height: number;
}
