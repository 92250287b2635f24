// A lesson and two levels, by touch alone, on a phone held either way. `.ci/web` runs this.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { after, before, test } = require("node:test");
const zlib = require("node:zlib");
const { Site } = require("./player.js");

const IPHONE = {
  hasTouch: true,
  isMobile: true,
  userAgent:
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1",
};

/** Where the buttons are, and each kind of board as left, top, right and bottom. */
const LAYOUTS = {
  upright: {
    viewport: { width: 360, height: 640 },
    title: { campaign: [100, 310], sandbox: [100, 359], learn: [100, 408], library: [100, 457] },
    lesson: { first: [150, 190], board: [0, 42, 360, 364], next: [245, 617], run: [160, 617], onward: [100, 577] },
    level: { first: [60, 200], board: [0, 42, 360, 361], run: [306, 616] },
    pieces: { board: [0, 42, 360, 341], left: [92, 579], up: [126, 579] },
    library: { search: [150, 357], row: [200, 440] },
  },
  sideways: {
    viewport: { width: 800, height: 293 },
    title: { campaign: [450, 32], sandbox: [450, 81], learn: [450, 130], library: [450, 179] },
    lesson: { first: [400, 90], board: [0, 0, 490, 251], next: [224, 272], run: [143, 272], onward: [560, 232] },
    level: { first: [80, 200], board: [0, 0, 490, 245], run: [746, 269] },
    pieces: { board: [0, 0, 490, 245], left: [140, 269], up: [174, 269] },
    library: { search: [600, 95], row: [620, 170] },
  },
};

let site;
before(async () => (site = await Site.start()));
after(() => site.stop());

/** Gives the middle of a cell, on a board that shows these cells as the game fits them. */
function locator([left, top, right, bottom], [x, y, width, height]) {
  const scale = Math.floor(0.86 * Math.min((right - left) / (width + 1), (bottom - top) / (height + 1)));
  return (column, row) => [
    (left + right) / 2 + (column + 0.5 - x - width / 2) * scale,
    (top + bottom) / 2 + (row + 0.5 - y - height / 2) * scale,
  ];
}

for (const [way, { viewport, title, lesson, level, pieces, library }] of Object.entries(LAYOUTS)) {
  function play(name, script) {
    test(`${way}: ${name}`, async () => {
      const player = await site.newPlayer({ ...IPHONE, viewport });
      const tap = async (...places) => {
        for (const place of places) await player.tap(...place).then(() => player.settle());
      };
      try {
        await script(player, tap, (picture) => player.screenshot(`${way}-${picture}`));
        assert.deepEqual(player.faults, []);
      } finally {
        await player.leave();
      }
    });
  }

  play("the first lesson is done by a finger", async (player, tap, look) => {
    await player.visit();
    await tap(title.learn, lesson.first);
    await player.stroke([locator(lesson.board, [-5, -2, 12, 8])(4, 1)], 900);
    await look("long-press");
    await tap(lesson.next, lesson.onward);

    const cell = locator(lesson.board, [-2, -2, 7, 7]);
    await tap(cell(1, 1), cell(2, 1), cell(1, 2), lesson.next);
    await tap(lesson.onward);
    await look("fates");
    await tap(lesson.next, lesson.onward);
    // Alive and Go on lie in the same place.
    await tap(lesson.onward);
    await look("prediction");
    await tap(...Array(7).fill(lesson.onward), lesson.next, lesson.onward);

    const row = locator(lesson.board, [-1, -3, 12, 7]);
    await player.stroke([row(0, 0)], [row(4, 0)], [row(9, 0)]);
    await tap(lesson.run);
    await player.seeSettings(/lessons_done = \["rule"\]/);
    await look("lesson-done");
  });

  play("a level is won by a finger, and Back goes back a screen at a time", async (player, tap, look) => {
    await player.visit();
    await look("title");
    await tap(title.campaign, level.first);
    const cell = locator(level.board, [-1, -1, 6, 6]);
    await tap(cell(1, 1), cell(2, 1), cell(1, 2), level.run);
    await player.seeSettings(/block = 1/);
    await look("won");

    await player.page.goBack();
    await player.settle(30);
    await look("map");
    await player.page.goBack();
    await player.settle(30);
    await tap(title.sandbox);
    await player.page.waitForFunction(() => /generation [1-9]/.test(document.title));
    await look("sandbox");
  });

  play("a linked level's piece drops where the finger lifts, and is nudged home", async (player, tap, look) => {
    const packed = zlib.deflateSync(fs.readFileSync("assets/puzzles/corner.puzzle")).toString("base64url");
    await player.visit(`#puzzle=${packed}`);
    await player.settle(30);
    const cell = locator(pieces.board, [-4, -16, 42, 40]);
    await player.stroke([cell(18, 18)], [cell(15, 16)], [cell(12, 14)]);
    await player.seeSettings(/at = \[12, 14\]/);
    await tap(pieces.left, pieces.up);
    await look("aiming");
    await tap(level.run);
    await player.seeSettings(/other-\w+ = 135/);
  });

  play("the library scrolls, and its field takes the keyboard at the first tap", async (player, tap, look) => {
    await player.visit();
    await tap(title.library);
    await player.settle(30);
    const [x, y] = library.row;
    // A list scrolls from where a frame first sees the finger, so this one rests before it moves.
    await player.stroke([[x, y + 50]], 100, [[x, y + 10]], [[x, y - 45]], 300);
    await player.seeTitle("population 5.");
    await tap(library.row);
    await player.seeTitle("spaceship - hashlife");

    await tap(library.search);
    assert.equal(await player.page.evaluate(() => document.activeElement.tagName), "INPUT");
    // As a keyboard does.
    await player.page.setViewportSize({ ...viewport, height: Math.round(0.55 * viewport.height) });
    await player.settle(30);
    await player.page.keyboard.insertText("acorn");
    await player.settle(30);
    await look("keyboard");
    await player.page.setViewportSize(viewport);
    await player.settle(30);
    await tap(library.row);
    await player.seeTitle("population 7.");
  });
}
