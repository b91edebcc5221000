// What the server sends. status.py and advice.py make these.

import type { Hex } from "./replay.js";

export type Value = boolean | number | string | Hex | Hex[];
export type Orders = Record<string, Value>;

interface CommonStatus {
  name: string;
  turn: number;
  /** The one to be played next. */
  round: number;
  over: boolean;
  running: boolean;
  rolling: boolean;
  held: boolean;
  trouble: boolean;
  waitingFor: string[];
  waitingForOthers: boolean;
}

export interface OwnShip {
  name: string;
  commanded: boolean;
  orders: Orders;
  aim: string;
  /** The hex of her nearest enemy. */
  nearest: Hex | null;
  contacts: string[];
}

export interface Roll {
  number: number;
  question: string;
  die: string;
  count: number;
}

export interface PlayerStatus extends CommonStatus {
  role: "player";
  ready: boolean;
  /** There is no other player. */
  alone: boolean;
  cause: string;
  everyRound: boolean;
  dice: string[];
  rolls: { name: string; what: string; usual: boolean }[];
  roll: Roll | null;
  ships: OwnShip[];
}

export interface RefereeStatus extends CommonStatus {
  role: "referee";
  troubles: string[];
  seats: {
    name: string;
    ready: boolean;
    awaited: boolean;
    online: boolean;
    orders: { ship: string; orders: Orders }[];
  }[];
  question: string | null;
  edits: number;
  rulings: string[];
  /** What may be changed on a sheet, with the words that it takes, if it takes words. */
  editable: Record<string, string[]>;
  forces: [number, number];
  hasSecrets: boolean;
}

export type Status = PlayerStatus | RefereeStatus | (CommonStatus & { role: "screen" });

/** The mean outcome of a round. */
export interface Effect {
  hull: number;
  people: number;
  own_hull: number;
  own_people: number;
  lashed: number;
}

export interface Plan {
  track: Hex[];
  heading: number;
  speed: number;
  steer: string | null;
  turn: string;
  expected: Effect;
  /** Why an order cannot be carried out in this round, by its word. */
  waiting: Record<string, string>;
}

export interface Option {
  value: Value;
  gives: string;
  whyNot: string;
  allowed: boolean;
  turn: { rounds: [number, number]; irons: number } | null;
  effect: Effect | null;
}

export interface Entry {
  word: string;
  help: string;
  kind: "ship" | "heading" | "choice" | "hands" | "flag" | "number" | "place";
  hostile: boolean;
  qualifies: string;
  options: Option[];
  /** Why she can obey it in no form. */
  whyNot: string;
}
