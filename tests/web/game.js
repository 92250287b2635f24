// The game in a browser, as people use it. `.ci/web` runs this.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { after, before, test } = require("node:test");
const zlib = require("node:zlib");
const { IS_FIREFOX, Site, native } = require("./player.js");

const PHONE = {
  viewport: { width: 390, height: 780 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
  userAgent: "Mozilla/5.0 (Linux; Android 14) Chrome Mobile",
};
/** Restore, in the offer of one piece of work on a desktop. */
const RESTORE = [716, 148];
const DISCARD = [800, 148];
/** "Choose a file…", in the form for a picture on a desktop. */
const CHOOSE_FILE = [538, 576];
const GLIDER = "bo$2bo$3o!";

let site;
before(async () => (site = await Site.start()));
after(() => site.stop());

function play(name, options, script) {
  const skip = IS_FIREFOX && (options.hasTouch || options.flags?.length > 0) && "it needs Chromium's emulation";
  test(name, { skip }, async () => {
    const player = await site.newPlayer(options);
    try {
      await script(player, player.page);
      assert.deepEqual(player.faults, []);
    } finally {
      await player.leave();
    }
  });
}

const soup = (side, rule) => native("run", "--soup", `${side}x${side}`, "--seed", "1", "--rule", rule, "-o", "-");
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

/** The longest time in which the page drew no frame, while `action` ran. */
async function longestFreeze(page, action) {
  await page.evaluate(() => {
    let last = performance.now();
    globalThis.longest = 0;
    (function frame() {
      longest = Math.max(longest, performance.now() - last);
      last = performance.now();
      requestAnimationFrame(frame);
    })();
  });
  await action();
  return page.evaluate(() => longest);
}

test("the download is under 10 MB", () => {
  const sizes = fs.readdirSync(process.env.SITE).map((name) => fs.statSync(`${process.env.SITE}/${name}`).size);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 10e6, String(sizes));
});

play("a link opens, runs to 10^12, and a drawing outlives a reload", {}, async (player, page) => {
  await player.visit("#gosper-glider-gun");
  await player.seeTitle("generation 0, population 36.");
  await player.goTo("1e12");
  await player.seeTitle("generation 1000000000000, population 166666666713.");
  await player.screenshot("desktop");

  await player.press("Shift+N");
  await player.seeTitle("population 0.");
  for (const x of [600, 640, 680]) await player.click(x, 300);
  await player.seeTitle("*Untitled - hashlife - generation 0, population 3.");
  await player.settle(30);

  await player.reload();
  await player.seeTitle("population 36.");
  await player.screenshot("recovery");
  await player.click(...RESTORE);
  await player.seeTitle("population 3.");
});

play("the title screen gives way to the board, and a setting outlives a reload", {}, async (player, page) => {
  await player.visit();
  await player.screenshot("title");
  await player.press("x", "v");
  await player.settle(90);
  await player.reload();
  const settings = await page.evaluate(async () => {
    const { contentsOf } = await import("./files.js");
    return new TextDecoder().decode(contentsOf("/config/settings.toml"));
  });
  assert.match(settings, /theme = "(?!neon)/);
});

play("every family of rules gives the native program's answer", {}, async (player) => {
  await player.visit("#glider");
  const rules = ["B3/S23", "B36/S23", "B3/S2-i34q", "B2/S34H", "B013/S2", "WireWorld", "345/2/4", "LifeHistory", "B3/S23:T150,140", "R5,C0,S33-57,B34-45,NM"];
  for (const [index, rule] of rules.entries()) {
    const generations = String(300 + index);
    const file = soup(128, rule);
    const [start, end] = ["0", generations].map((gens) =>
      JSON.parse(native("run", "--soup", "128x128", "--seed", "1", "--rule", rule, "--gens", gens, "--json")),
    );
    await player.drop(`${index}.rle.gz`, zlib.gzipSync(file));
    await player.seeTitle(`generation 0, population ${start.population}.`);
    await player.goTo(generations);
    await player.seeTitle(`generation ${generations}, population ${end.population}.`);
  }
});

play("patterns come by picker and paste, and leave as downloads", {}, async (player, page) => {
  const chooser = page.waitForEvent("filechooser");
  await player.visit("#xq4_153");
  await player.seeTitle("population 5.");
  await player.press("Control+o");
  const buffer = Buffer.from(native("run", "acorn", "-o", "-"));
  await (await chooser).setFiles({ name: "été 2.rle", mimeType: "text/plain", buffer });
  await player.seeTitle("population 7.");

  await page.evaluate((text) => navigator.clipboard.writeText(text), GLIDER);
  await page.mouse.move(300, 200);
  await player.press("Control+v");
  await player.click(300, 200);
  await player.seeTitle("population 12.");

  const [name, saved] = await player.download("Control+s");
  assert.equal(name, "été 2.rle");
  assert.equal(JSON.parse(native("run", saved, "--json")).population, "12");

  await player.press("Control+e");
  await player.click(...CHOOSE_FILE);
  const [pictureName, picture] = await player.download("Enter");
  assert.equal(pictureName, "été 2.png");
  assert.equal(fs.readFileSync(picture).subarray(1, 4).toString(), "PNG");
});

play("a copied link opens for someone else, and a bad one changes nothing", {}, async (player, page) => {
  await player.visit(`#rle=${GLIDER}&rule=B36/S23`);
  await player.seeTitle("population 5.");
  await player.press("Space", "Shift+C");
  const link = await clipboard(page);
  assert.match(link, /#rle=.*&rule=B36%2FS23&.*gen=1&view=/);

  const friend = await site.newPlayer();
  await friend.visit(link.slice(link.indexOf("#")));
  await friend.seeTitle("generation 1, population 5.");
  await friend.visit("#rle=3o!&rule=<img src=x>");
  await friend.seeNotice(/"<img"/);
  assert.equal(await friend.page.locator("img").count(), 1);
  await friend.seeTitle("generation 1, population 5.");
  assert.deepEqual(friend.faults, []);
  await friend.leave();
});

play("the game starts on a host that inflates it, and a failed download is called that", {}, async (player, page) => {
  const body = zlib.gunzipSync(fs.readFileSync(`${process.env.SITE}/hashlife.bin`));
  await page.route("**/hashlife.bin", (route) => route.fulfill({ body }));
  await player.visit("#glider");
  await player.seeTitle("population 5.");

  const other = await player.newTab();
  await other.page.route("**/hashlife.bin", (route) => route.fulfill({ status: 404 }));
  await assert.rejects(other.visit(), /could not be downloaded/);
});

async function drawThree(player) {
  await player.press("Shift+N");
  await player.seeTitle("population 0.");
  for (const x of [600, 640, 680]) await player.click(x, 300);
  await player.seeTitle("population 3.");
  await player.settle(30);
}

play("a backup outlives a download, a restore and a double click on Discard", {}, async (player, page) => {
  await player.visit("#glider");
  await drawThree(player);
  await player.press("Control+s");
  await page.keyboard.type("three");
  assert.equal((await player.download("Enter"))[0], "three.rle");
  await player.settle(30);
  assert.equal((await player.backups()).length, 1);

  await player.reload();
  await page.mouse.dblclick(...DISCARD, { delay: 100 });
  await player.settle();
  assert.equal((await player.backups()).length, 0);
  await player.screenshot("discarded");
  await player.click(...RESTORE);
  await player.click(...RESTORE);
  await player.seeTitle("population 3.");
  assert.equal((await player.backups()).length, 1);
});

play("a refused copy says so, and Cut leaves the cells", {}, async (player, page) => {
  await player.visit("#glider");
  await page.evaluate(() => void (navigator.clipboard.writeText = () => Promise.reject(new Error("refused"))));
  await player.press("Control+a", "Control+x");
  await player.seeNotice(/did not allow|refused/);
  await player.seeTitle("population 5.");
});

play("two tabs keep each other's settings and, with no Web Locks, each other's work", {}, async (player, page) => {
  await page.context().addInitScript(() => delete Navigator.prototype.locks);
  await player.visit("#glider");
  await drawThree(player);
  const other = await player.newTab();
  await other.visit("#glider");
  await other.click(...DISCARD);
  await other.press("v");
  await other.settle(90);
  await page.bringToFront();
  await player.press("#");
  await player.settle(90);
  const files = await player.keptFiles();
  for (const setting of [/theme = "(?!neon)/, /grid = false/]) assert.match(files["/config/settings.toml"], setting);
  assert.ok(Object.keys(files).every((path) => !path.endsWith(".discarded")), String(Object.keys(files)));
  assert.deepEqual(other.faults, []);
});

play("a link carries a rule's file and a plus, can be pasted, and Back leaves it", {}, async (player, page) => {
  const rule = "@RULE Creep\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n000011\n";
  await player.visit("#glider");
  await player.drop("Creep.rule", rule);
  await player.drop("seed.rle", "x = 1, y = 1, rule = Creep\no!");
  await player.seeTitle("population 1.");
  await player.press("Shift+C");
  const link = await clipboard(page);

  const friend = await site.newPlayer();
  await friend.visit();
  await friend.visit(link.slice(link.indexOf("#")));
  await friend.seeTitle("population 1.");
  await friend.goTo("9");
  await friend.seeTitle("generation 9, population 10.");
  await friend.page.evaluate(() => history.back());
  await friend.settle(30);
  await friend.screenshot("back");
  // The first only leaves the title screen.
  await friend.press("Tab", "Tab");
  await friend.settle(30);
  await friend.seeTitle("generation 10, population 11.");

  await friend.visit(`#rle=${GLIDER}&rule=B3/S23:T30+2,20`);
  await friend.seeTitle("population 5.");
  await friend.press("Shift+C");
  assert.match(await clipboard(friend.page), /T30%2B2,20/);
  await friend.page.mouse.move(700, 300);
  await friend.press("Control+v");
  await friend.click(700, 300);
  await friend.seeTitle("population 10.");
  assert.deepEqual(friend.faults, []);
  await friend.leave();
});

play("a long step or census leaves the page alive, and Esc ends it", {}, async (player, page) => {
  await player.visit("#glider");
  await player.drop("seeds.rle", soup(1024, "Seeds"));
  await player.seeTitle("seeds");
  const freeze = await longestFreeze(page, async () => {
    await player.goTo("1e9");
    await player.settle(40);
    await player.screenshot("long-step");
    await player.press("Escape", "c");
    await player.settle(40);
    await player.press("Escape");
  });
  // Either job would take hours, so this tells pausing from not pausing, and measures nothing.
  assert.ok(freeze < 10_000, `${freeze} ms`);
  await player.press("Shift+N");
  await player.seeTitle("population 0.");
});

play("a search fills the collection, and leaves the page alive", {}, async (player) => {
  await player.visit("#glider");
  await player.press("Shift+I");
  await player.click(player.page.viewportSize().width - 190, 144);
  await player.seeSettings(/search_finds = [^\]]*"xs6_696"/);
  await player.settle(40);
  await player.screenshot("search");
  await player.press("Shift+N");
  await player.seeTitle("population 0.");
});

/** Drops six million different leaves, of 128 bytes each: one long row, at many offsets. */
async function dropTooMuch(page) {
  await page.evaluate((row) => {
    const rows = Array.from({ length: 200 }, (_, index) => [`${1 + (index >> 5)}b`, row, "33$"]);
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["x = 0, y = 0\n", ...rows.flat(), "!"], "huge.rle"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, native("run", "--soup", "1000000x1", "--seed", "1", "-o", "-").replace(/^[#x].*|!/gm, ""));
}

for (const [limit, flags] of [["budget", []], ["browser", ["--js-flags=--wasm-max-mem-pages=4096"]]]) {
  play(`a file that is too large for the ${limit} is refused, and the game goes on`, { flags }, async (player, page) => {
    await player.visit("#glider");
    await dropTooMuch(page);
    await player.seeNotice(/huge\.rle.*memory/);
    await player.screenshot(`out-of-memory-${limit}`);
    await player.goTo("100");
    await player.seeTitle("generation 100, population 5.");
  });
}

play("with no Promise Integration, a load, a step and a save of many slices come out right", {}, async (player, page) => {
  await page.addInitScript(() => delete WebAssembly.Suspending && delete WebAssembly.promising);
  const run = (...words) => JSON.parse(native("run", "--soup", "4096x4096", "--seed", "1", "--json", ...words));
  await player.visit("#glider");
  await player.drop("large.rle.gz", zlib.gzipSync(soup(4096, "Life")));
  await player.seeTitle(`generation 0, population ${run().population}.`);
  await player.goTo("6000");
  const { population } = run("--gens", "6000");
  await player.seeTitle(`generation 6000, population ${population}.`);
  const [, saved] = await player.download("Control+s");
  assert.equal(JSON.parse(native("run", saved, "--json")).population, population);
});

play("a task pauses and goes on at the bottom of the deepest recursion", {}, async (player) => {
  const { population } = JSON.parse(native("run", "gosper-glider-gun", "--gens", "2^1199", "--json"));
  await player.visit("#gosper-glider-gun");
  await player.goTo("2^1199");
  await player.seeTitle(`population ${population[0]}.${population.slice(1, 5)}e${population.length - 1}.`);
});

play("on a phone one finger draws, and two pan and pinch", PHONE, async (player, page) => {
  await player.visit(`#rle=${GLIDER}&view=0,0,4`);
  await player.seeTitle("population 5.");
  // Cells are 16 pixels wide.
  await player.stroke([[100, 200]], [[132, 200]], [[164, 200]]);
  await player.seeTitle("population 10.");
  await player.screenshot("phone");

  await player.stroke([[150, 300], [200, 300]], [[60, 400], [260, 400]]);
  await player.settle(30);
  await player.press("Shift+C");
  const [, y, zoom] = (await clipboard(page)).split("view=")[1].split(",").map(Number);
  assert.equal(zoom, 6);
  assert.ok(y < 0, `${y}`);
  await player.seeTitle("population 10.");
});

play("on a phone a field takes text from the screen's keyboard", PHONE, async (player, page) => {
  await player.visit("#rpentomino");
  await player.tap(329, 727);
  await player.tap(300, 655);
  assert.equal(await page.evaluate(() => document.activeElement.tagName), "INPUT");
  await page.keyboard.insertText("1103");
  await player.settle();
  await player.press("Enter");
  await player.seeTitle("generation 1103, population 116.");
});

play("a frame plays its script on another page, stores nothing, and sleeps out of sight", {}, async (player, page) => {
  const script = `[[ X 0 Y 0 ZOOM 12 AUTOSTART GPS 20 PASTET 3 PASTE 2o$2o! 9 0 LABEL 1 -3 12 "A blinker" "Generation #G" ]]`;
  const author = await player.newTab();
  await author.visit("#glider");
  await author.drop("post.rle", `#C ${script}\nx = 3, y = 1\n3o!`);
  await author.seeTitle("population 7.");
  await author.press("Shift+R", "&");
  await author.seeNotice(/Copied/);
  const html = await clipboard(author.page);
  await author.page.close();
  await page.goto(`${player.address}host?`);
  const kept = JSON.stringify(await player.keptFiles());

  await page.goto(`${player.address}host?${encodeURIComponent(html)}`);
  const [frame, entries] = [await (await page.waitForSelector("iframe")).contentFrame(), await page.evaluate(() => history.length)];
  await frame.waitForFunction(() => /generation \d\d+, population 7/.test(document.title));
  await player.screenshot("embedded");
  assert.equal(await page.evaluate(() => document.activeElement.tagName), "BODY");
  const link = await frame.getAttribute("#open", "href");
  assert.ok(link.includes("PASTET") && !link.includes("embed"), link);

  await page.mouse.move(200, 200);
  await page.mouse.wheel(0, 2000);
  await page.waitForFunction(() => scrollY > 1000);
  await page.waitForTimeout(3000);
  const resting = await frame.title();
  await page.waitForTimeout(1000);
  assert.equal(await frame.title(), resting);
  await page.evaluate(() => scrollTo(0, 0));
  await frame.waitForFunction((resting) => document.title !== resting, resting);

  await player.click(300, 100);
  await player.press("Enter", "Shift+R");
  await frame.waitForFunction(() => /generation 0, population 3$/.test(document.title));
  assert.deepEqual([JSON.stringify(await player.keptFiles()), await page.evaluate(() => history.length)], [kept, entries]);
});
