// The built game, served on localhost and played in Chromium or, with BROWSER_UNDER_TEST=firefox, in Firefox.

const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const http = require("node:http");
const os = require("node:os");
const path = require("node:path");
const { chromium, firefox } = require("playwright-core");

const { SITE, SCREENSHOTS, HASHLIFE } = process.env;
const IS_FIREFOX = process.env.BROWSER_UNDER_TEST === "firefox";
const TYPES = { ".html": "text/html", ".js": "text/javascript" };
/** Not the root, since a site may keep the game anywhere. */
const FOLDER = "/games/life/";

/** What the native program prints. */
const native = (...words) => execFileSync(HASHLIFE, words, { maxBuffer: 2 ** 28 }).toString();

/** The plainest of servers: no header but the types that a browser insists on. */
function serve(request, response) {
  const name = request.url.replace(FOLDER, "") || "index.html";
  // Someone else's page, which shows the HTML in its query above a long text.
  if (name.startsWith("host?")) {
    response.writeHead(200, { "Content-Type": "text/html" });
    return response.end(`<link rel="icon" href="icon.png">${decodeURIComponent(name.slice(5))}<div style="height: 5000px"></div>`);
  }
  if (!fs.readdirSync(SITE).includes(name)) return response.writeHead(404).end();
  response.writeHead(200, { "Content-Type": TYPES[path.extname(name)] ?? "text/plain" });
  fs.createReadStream(path.join(SITE, name)).pipe(response);
}

const pathOf = (program) => execFileSync("which", [program]).toString().trim();

function launchChromium(flags, scale = 1) {
  // An emulated scale alone does not reach the size of a canvas.
  const args = ["--enable-unsafe-swiftshader", `--force-device-scale-factor=${scale}`, ...flags];
  return chromium.launch({ executablePath: pathOf("chromium"), args });
}

/** The system's own Firefox, driven by WebDriver BiDi. It has WebGL2 only with a display. */
function launchFirefox(downloadsPath) {
  const firefoxUserPrefs = {
    "webgl.force-enabled": true,
    "dom.events.testing.asyncClipboard": true,
    // As in Safari and on most phones.
    "javascript.options.wasm_js_promise_integration": false,
  };
  return firefox.launch({ channel: "moz-firefox", executablePath: pathOf("firefox-esr"), headless: false, downloadsPath, firefoxUserPrefs });
}

class Site {
  #browsers = [];

  static async start() {
    const site = new Site();
    site.downloads = fs.mkdtempSync(path.join(os.tmpdir(), "hashlife-downloads-"));
    site.server = http.createServer(serve);
    await new Promise((listening) => site.server.listen(0, "127.0.0.1", listening));
    site.address = `http://localhost:${site.server.address().port}${FOLDER}`;
    return site;
  }

  async stop() {
    await Promise.all(this.#browsers.map((browser) => browser.close()));
    this.server.close();
    fs.rmSync(this.downloads, { recursive: true });
  }

  /** Someone who has not been here before. `flags` are Chromium's, and the rest Playwright's. */
  async newPlayer({ flags = [], ...options } = {}) {
    const browser = await (IS_FIREFOX ? launchFirefox(this.downloads) : launchChromium(flags, options.deviceScaleFactor));
    this.#browsers.push(browser);
    const context = await browser.newContext({
      viewport: { width: 1280, height: 800 },
      permissions: IS_FIREFOX ? [] : ["clipboard-read", "clipboard-write"],
      ...options,
    });
    context.setDefaultTimeout(120_000);
    return new Player(this, await context.newPage());
  }
}

class Player {
  /** Errors on the page, and requests for anything but the game's own files. */
  faults = [];

  constructor(site, page) {
    const { address } = site;
    Object.assign(this, { site, address, page });
    page.on("pageerror", (error) => this.faults.push(error.stack));
    this.crash = new Promise((crashed) => page.once("pageerror", crashed));
    page.on("console", (line) => {
      if (line.type() === "error" || line.text().startsWith("%cERROR")) this.faults.push(line.text());
    });
    page.on("request", (request) => {
      if (!request.url().startsWith(address)) this.faults.push(`fetched ${request.url()}`);
    });
  }

  /** Another tab of the same browser. */
  async newTab() {
    return new Player(this.site, await this.page.context().newPage());
  }

  /** The files in the browser's storage, as text by their paths. */
  keptFiles = () =>
    this.page.evaluate(async () => {
      const outcomeOf = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
      const database = await outcomeOf(indexedDB.open("hashlife"));
      const files = await outcomeOf(database.transaction("files").objectStore("files").getAll());
      return Object.fromEntries(files.map(({ path, contents }) => [path, new TextDecoder().decode(contents)]));
    });

  backups = async () => Object.keys(await this.keptFiles()).filter((path) => /recovery.*\.mc$/.test(path));

  leave = () => this.page.context().browser().close();

  async visit(fragment = "") {
    await this.page.goto(this.address + fragment);
    await this.#start();
  }

  async reload() {
    await this.page.reload();
    await this.#start();
  }

  async #start() {
    await this.page.waitForSelector("progress", { state: "hidden" });
    if (await this.page.isVisible("#cover")) throw new Error(await this.page.innerText("#cover"));
    await this.settle();
  }

  /** Waits for long enough that the game has read its input, and has drawn the outcome. */
  settle = (frames = 6) =>
    this.page.evaluate(async (frames) => {
      while (frames--) await new Promise(requestAnimationFrame);
    }, frames);

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  /** Presses keys, and gives the name and the path of the file that they download. */
  async download(...keys) {
    if (!IS_FIREFOX) {
      const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(...keys)]);
      return [file.suggestedFilename(), await file.path()];
    }
    // Firefox does not report downloads. It keeps an empty file under the name until one is whole.
    const folder = this.site.downloads;
    fs.readdirSync(folder).forEach((name) => fs.rmSync(path.join(folder, name)));
    await this.press(...keys);
    for (let tries = 0; tries < 600; tries++) {
      const [name, other] = fs.readdirSync(folder);
      const file = name && !other && !name.endsWith(".part") && path.join(folder, name);
      if (file && fs.statSync(file).size > 0) return [name, file];
      await this.page.waitForTimeout(100);
    }
    throw new Error("nothing was downloaded");
  }

  async click(x, y) {
    await this.page.mouse.move(x, y);
    await this.settle();
    await this.page.mouse.click(x, y);
    await this.settle();
  }

  async tap(x, y) {
    await this.page.touchscreen.tap(x, y);
    await this.settle();
  }

  /** Each moment is a list of fingers. They all lift at the end, and a number waits that many milliseconds. */
  async stroke(...moments) {
    this.screen ??= await this.page.context().newCDPSession(this.page);
    let down = 0, delivered;
    for (const fingers of [...moments, []]) {
      if (typeof fingers === "number") {
        await delivered;
        await this.settle(1);
        await this.page.waitForTimeout(fingers);
        continue;
      }
      const type = fingers.length > down ? "touchStart" : fingers.length > 0 ? "touchMove" : "touchEnd";
      delivered = this.screen.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(([x, y], id) => ({ x, y, id })) });
      down = fingers.length;
      // A finger that has landed moves at once. To wait for a slow page would make a long press.
      if (type === "touchStart") continue;
      await delivered;
      await this.settle();
    }
  }

  /** Waits until the stored settings match. */
  async seeSettings(pattern) {
    for (let tries = 0; tries < 100; tries++) {
      if (pattern.test((await this.keptFiles())["/config/settings.toml"] ?? "")) return;
      await this.settle();
    }
    await this.screenshot("failure");
    throw new Error(`wanted ${pattern} in the settings`);
  }

  async typeGeneration(generation) {
    await this.press("g");
    await this.page.keyboard.type(generation);
    await this.settle();
  }

  async goTo(generation) {
    await this.typeGeneration(generation);
    await this.press("Enter");
  }

  async drop(name, bytes) {
    const dropFile = async ([name, base64]) => {
      const dataTransfer = new DataTransfer();
      const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
      dataTransfer.items.add(new File([bytes], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    };
    await this.page.evaluate(dropFile, [name, Buffer.from(bytes).toString("base64")]);
  }

  /** The title has the pattern's name, its generation and its population. */
  async seeTitle(part) {
    const hasPart = (part) => `${document.title}.`.includes(part);
    const crash = this.crash.then((error) => Promise.reject(error));
    await Promise.race([this.page.waitForFunction(hasPart, part, { polling: 5 }), crash]).catch(async () => {
      await this.screenshot("failure");
      throw new Error(`wanted "${part}" in "${await this.page.title()}"\n${this.faults.join("\n")}`);
    });
  }

  async seeNotice(pattern) {
    const notice = this.page.locator("#notice", { hasText: pattern });
    await notice.waitFor({ state: "attached" }).catch(async () => {
      throw new Error(`wanted ${pattern} in "${await this.page.textContent("#notice")}"\n${this.faults.join("\n")}`);
    });
  }

  screenshot = (name) => this.page.screenshot({ path: path.join(SCREENSHOTS, `${name}.png`) });
}

module.exports = { IS_FIREFOX, Site, native };
