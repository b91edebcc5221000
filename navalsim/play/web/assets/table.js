// The served page: the replay page, kept up with a game, with a panel for its seat.

import { drawBar } from "./bar.js";
import { connect, table } from "./link.js";
import { seatPlayer } from "./player.js";
import { seatReferee } from "./referee.js";
import { replay } from "./replay.js";

const SEATS = { player: seatPlayer, referee: seatReferee, screen: () => () => {} };
const { dataset } = document.body;

/** @type {(() => void) | undefined} */
let drawPanel;

function change() {
  const { status, condition } = table;
  dataset.condition = condition;
  if (status) {
    Object.assign(dataset, { role: status.role, turn: status.turn, over: status.over, running: status.running });
    document.title = `${status.name}: ${replay.battle.name}`;
    drawPanel ??= SEATS[status.role]();
    drawPanel();
  }
  drawBar();
}

replay.watch(({ tab, latest }) => {
  Object.assign(dataset, { tab, latest });
  drawBar();
});
connect({ battle: replay.show, change });
