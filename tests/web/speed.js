// Times the page beside the native program. `.ci/web speed` runs this, and needs Debian's golly.

const fs = require("node:fs");
const path = require("node:path");
const { Site, native } = require("./player.js");

const GOLLY = process.env.GOLLY_PATTERNS ?? "/usr/share/golly/Patterns";
const WORKLOADS = [
  ["Life/Puffers/line-puffer-unstable.rle", 17],
  ["HashLife/hexadecimal.mc.gz", 16],
  ["Life/Miscellaneous/twinprimes.rle", 19],
  ["HashLife/metacatacryst.mc", 30],
  ["HashLife/demonoid-c512-hashlife-friendly.mc.gz", 20],
];

async function timed(action) {
  const start = performance.now();
  return [await action(), (performance.now() - start) / 1000];
}

async function main() {
  const site = await Site.start();
  console.log("| Workload | Browser | Native | Ratio | Native, one thread | Ratio |\n|---|--:|--:|--:|--:|--:|");
  for (const [name, exponent] of WORKLOADS) {
    const file = path.join(GOLLY, name);
    const run = (...flags) => JSON.parse(native("run", file, "--json", ...flags));
    const [end, all] = await timed(() => run("--gens", `2^${exponent}`));
    const [, one] = await timed(() => run("--gens", `2^${exponent}`, "--threads", "1"));

    // Small, since software rendering takes the same cores.
    const player = await site.newPlayer({ viewport: { width: 720, height: 400 } });
    await player.visit("#glider");
    await player.drop(path.basename(file), fs.readFileSync(file));
    await player.seeTitle(`population ${run().population}.`);
    await player.press(...Array(exponent).fill("="));
    await player.settle(60);
    const [, browser] = await timed(async () => {
      await player.page.keyboard.press("Tab");
      await player.seeTitle(`generation ${end.generation}, population ${end.population}.`);
    });
    await player.leave();
    const cells = [browser, all, all / browser, one, one / browser].map((figure) => figure.toFixed(2));
    console.log(`| ${path.basename(file).split(".")[0]}, 2^${exponent} | ${cells.join(" | ")} |`);
  }
  await site.stop();
}

main();
