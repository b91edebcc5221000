export * from "../../../views/page/replay.js";
