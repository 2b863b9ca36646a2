// Browser tabs with no browser, for tests/game/test_model.py: the real `Round` and `Keeper`.
//
// Each line in is a command. Each line out is what every tab shows, and the calls that they made.

import { createInterface } from "node:readline";
import { Keeper } from "../../src/unlit/web/static/js/play/keeper.js";
import { Round } from "../../src/unlit/web/static/js/play/round.js";

const storages = new Map();
const tabs = new Map();
const awaited = new Map();
let calls = [];

function storageOf(device) {
  if (!storages.has(device)) storages.set(device, new Map());
  const texts = storages.get(device);
  const read = (name) => JSON.parse(texts.get(name) ?? "null");
  return {
    read,
    readAll: (start) => [...texts.keys()].filter((name) => name.startsWith(start)).map(read),
    write: (name, value) => texts.set(name, JSON.stringify(value)),
    erase: (name) => texts.delete(name),
  };
}

function show(tab, round) {
  tab.round = round;
  tab.keeper.follow(round, () => {});
  keep(tab);
}

function keep({ keeper }) {
  keeper.keep();
  keeper.delivered();
}

const commands = {
  /** With no opening, the tab shows the browser's snapshot. */
  open(_, { tab: name, device, opening }) {
    const ask = (call, request) =>
      new Promise((resolve) => {
        const number = awaited.size;
        awaited.set(number, resolve);
        calls.push({ tab: name, number, call, request });
      });
    const tab = { keeper: new Keeper(storageOf(device), ask) };
    const { snapshot } = tab.keeper;
    tabs.set(name, tab);
    show(tab, opening ? new Round(opening) : new Round(snapshot.opening, snapshot.log));
    tab.keeper.catchUp();
  },
  close: (_, { tab }) => tabs.delete(tab),
  make(tab, { action }) {
    tab.round.make(action);
    keep(tab);
  },
  choose(tab) {
    tab.round.choose(tab.round.branches[0]);
    keep(tab);
  },
  again(tab) {
    show(tab, tab.round.again());
    tab.keeper.catchUp();
  },
  hear({ keeper }) {
    keeper.hear();
    keeper.delivered();
  },
  focus: ({ keeper }) => keeper.catchUp(),
  reply: (_, { number, answer }) => awaited.get(number)(answer),
};

for await (const line of createInterface({ input: process.stdin })) {
  const command = JSON.parse(line);
  Date.now = () => command.now * 1000;
  commands[command.name](tabs.get(command.tab), command);
  await new Promise(setImmediate);
  const shown = [...tabs].map(([name, { round }]) => {
    const { opening, log, moves, undone, isOver, isSaved, branches } = round;
    return [name, { code: opening.code, log, moves, undone, isOver, isSaved, branches }];
  });
  console.log(JSON.stringify({ tabs: Object.fromEntries(shown), calls }));
  calls = [];
}
