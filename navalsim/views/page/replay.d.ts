// The exports of the module that `export.script()` gives. The page's body must be `export.markup()`.

/** [column, row] */
export type Hex = [number, number];
/** Pixels from the chart's top left corner. */
export type Point = { x: number; y: number };
/** Nested lists are flattened, and what is falsy is left out. A string is always text. */
export type Children = Node | string | false | 0 | null | undefined | Children[];
/** A name that begins with "on" sets a handler. Null or undefined leaves the attribute out. */
export type Attributes = Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>;

export interface Sheet {
  at: Hex;
  heading: number;
  speed: number;
  fate: string;
  hull: [number, number];
  hands: [number, number];
  gauges: Record<string, number | string | [number, number]>;
  plights: string[];
  /** Whose colours she flies now. */
  side: number;
  /** When and why she left the action. Empty if she has not. */
  end: string;
  /** She is in no list yet: she is unknown to this side, or the referee has not called on her. */
  unlisted?: boolean;
  /** While she is out of sight, the round that this sheet is from. */
  last_seen?: number;
  path: Hex[];
}

/** What `contents.py` gives. Ships and sides are named by their places in these lists. */
export interface Battle {
  name: string;
  verdict: string;
  partial: boolean;
  closing: { winners: string[]; notes: string[][] } | null;
  hexYards: number;
  sides: { name: string; colour: string; mark: string; aim: string }[];
  ships: { name: string; side: number; type: string; shape: string }[];
  rounds: { wind: { from: string; force: number }; ships: Sheet[] }[];
  lines: { round: number; text: string; weight: number; ship?: number; target?: number }[];
}

export interface Shown {
  round: number;
  /** The chart is at rest after the last round that it has. */
  latest: boolean;
  /** The ship picked. */
  ship: number | null;
  tab: string;
}

export interface Chart extends Shown {
  /** Pixels from one hex to the next. */
  scale: number;
  place(hex: Hex): Point;
  /** Each ship as she is drawn now. `size` is her length in pixels, and `seen` is 0 if she is not on the chart. */
  figures: (Point & { heading: number; size: number; colour: string; seen: number })[];
}

export interface Spot {
  point: Point;
  hex: Hex;
  ship: number | null;
}

export interface Drag {
  move?(spot: Spot): void;
  drop?(spot: Spot): void;
  cancel?(): void;
}

export interface Gestures {
  /** Answer true to keep the tap from picking a ship, or putting her away. */
  tap?(spot: Spot): boolean | void;
  /** Given where a drag began. Answer with a `Drag` to keep it from panning the chart. */
  drag?(spot: Spot): Drag | null | false | void;
  /** Null when the mouse leaves the chart. */
  hover?(spot: Spot | null): void;
}

export const replay: {
  /**
   * Show a whole battle, or the rounds that a `Feed` adds to it. The camera, the tab and the ship picked are kept.
   * New rounds are played, unless the reader is looking back. False if they do not follow on from those that it has.
   */
  show(contents: object): boolean;
  readonly battle: Battle;
  readonly shown: Shown;
  seek(round: number): void;
  pickShip(ship: number | null): void;
  /** Draw the chart again, as when an overlay has changed. */
  redraw(): void;
  /** Draw under the ships, in every frame. */
  overlay(draw: (chart: Chart) => Children): void;
  listen(gestures: Gestures): void;
  /** Be told when the battle, or what is shown of it, may have changed. */
  watch(watcher: (shown: Shown) => void): void;
  /** While the camera follows the action, it also holds these hexes at the latest round. */
  keepInView(hexes: Hex[]): void;
  /** Add a tab before the others, and return its panel. It stays open when a ship is picked. */
  addTab(id: string, label: string): HTMLElement;
  showTab(id: string): void;
};

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes?: Attributes,
  ...children: Children[]
): HTMLElementTagNameMap[Tag];
export function svg(tag: string, attributes?: Attributes, ...children: Children[]): SVGElement;
export function fill<Filled extends Element>(element: Filled, ...children: Children[]): Filled;
export function icon(name: string): SVGElement;
/** A path's `d`. */
export function polyline(points: Point[]): string;
/** The point so far off, on a bearing in degrees clockwise from north. */
export function ahead(from: Point, degrees: number, distance: number): Point;
export function bearing(from: Point, to: Point): number;
/** A hexagon. A hex's own has a radius of `scale / Math.sqrt(3)`. */
export function corners(centre: Point, radius: number): Point[];
/** The names of the headings, 30 degrees apart. */
export const COMPASS: string[];
