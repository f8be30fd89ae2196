// Loads the game, and shows how it stands. The page's address may have ?name=, &password=,
// &connect=HOST:PORT, &protocol=websocket or webtransport, and &bot.

const statusLine = /** @type {HTMLElement} */ (document.getElementById("status"));
const progressBar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const picture = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const pen = /** @type {CanvasRenderingContext2D} */ (picture.getContext("2d", { alpha: false }));

/**
 * @param {string} state loading, connecting, playing, ended or failed.
 * @param {string} text It may be the server's or a player's, so it is never taken for markup.
 */
function showState(state, text) {
    if (statusLine.textContent === text) return;
    document.body.dataset.state = state;
    statusLine.textContent = text;
}

/**
 * @param {string} path
 * @returns {Promise<ArrayBuffer>}
 */
async function fetchWithProgress(path) {
    const response = await fetch(path);
    if (!response.ok || !response.body) throw new Error(`${path} gave status ${response.status}`);
    // With compression on the way, the length is not that of what arrives.
    const length = Number(response.headers.get("Content-Length"));
    const total = response.headers.has("Content-Encoding") ? 0 : length;
    const reader = response.body.getReader();
    const pieces = [];
    let size = 0;
    for (let next; !(next = await reader.read()).done; ) {
        pieces.push(next.value);
        size += next.value.length;
        if (total) progressBar.value = size / total;
        showState("loading", `Loading: ${Math.round(size / 1000)} KB`);
    }
    return new Blob(pieces).arrayBuffer();
}

/** @returns {string[]} In the order of main.c. */
function readArguments() {
    const query = new URLSearchParams(location.search);
    const address = query.get("connect") || "";
    const protocol = (query.get("protocol") || "").toLowerCase();
    if (!["", "websocket", "webtransport"].includes(protocol)) {
        throw new Error(`protocol is websocket or webtransport, not "${protocol}"`);
    }
    const name = query.get("name") || `guest ${Math.floor(100 + 900 * Math.random())}`;
    const password = query.get("password") || "";
    const bot = query.has("bot") ? "yes" : "";
    return [address, address || location.host, name, password, protocol, bot];
}

async function start() {
    if (typeof createMana === "undefined") throw new Error("mana.js did not load");
    await createMana({
        arguments: readArguments(),
        wasmBinary: await fetchWithProgress("mana.wasm"),
        showPicture: (/** @type {ImageData} */ image) => pen.putImageData(image, 0, 0),
        showState,
    });
}

addEventListener("error", (event) => showState("failed", `The game stopped: ${event.message}`));
start().catch((error) => showState("failed", `The game cannot start: ${error.message}`));
