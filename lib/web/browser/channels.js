// WebSocket and WebTransport, each as the same kind of channel for datagrams.

/**
 * One connection, from when it is dialled.
 * @typedef {object} OnrepChannel
 * @property {number} protocol An onrep_web_protocol.
 * @property {boolean} isOpen
 * @property {(datagram: Uint8Array) => void} send
 * @property {() => void} close
 */

/**
 * What a channel tells its line.
 * @typedef {object} OnrepListener
 * @property {() => void} opened
 * @property {(datagram: Uint8Array) => void} received
 * @property {(why: string) => void} ended `why` is the server's own refusal, or empty.
 */

const ONREP_WEB_WEBTRANSPORT = 1;
const ONREP_WEB_WEBSOCKET = 2;

/**
 * @param {URL} url
 * @param {OnrepListener} listener
 * @param {(port: string, hashes: string) => void} offered
 * @returns {OnrepChannel}
 */
function onrepDialWebSocket(url, listener, offered) {
    // What the browser holds cannot be dropped when it grows stale, so it is to hold little.
    const MAX_UNSENT_BYTES = 65536;
    const socket = new WebSocket(url);
    socket.binaryType = "arraybuffer";
    socket.onclose = () => listener.ended("");
    socket.onmessage = (event) => {
        const data = event.data;
        if (typeof data !== "string") return listener.received(new Uint8Array(data));
        if (data.startsWith("no ")) return listener.ended(data.slice(3));
        const offer = data.split(" ");
        if (Number(offer[0]) > 0) offered(offer[0], offer[1] || "");
        listener.opened();
    };
    return {
        protocol: ONREP_WEB_WEBSOCKET,
        isOpen: false,
        send(datagram) {
            const hasRoom = socket.bufferedAmount < MAX_UNSENT_BYTES;
            if (hasRoom && socket.readyState === WebSocket.OPEN) socket.send(datagram);
        },
        close: () => socket.close(),
    };
}

/**
 * @param {string} text
 * @returns {WebTransportHash[]}
 */
function onrepReadHashes(text) {
    return text.split(/[\s,]+/).filter(Boolean).map((hash) => {
        const digits = hash.replace(/:/g, "");
        if (!/^[0-9a-f]{64}$/i.test(digits)) {
            throw new Error("certificate_hashes: each is 64 hexadecimal digits, parted by commas");
        }
        const value = new Uint8Array(32).map((_, i) => parseInt(digits.substr(2 * i, 2), 16));
        return { algorithm: "sha-256", value };
    });
}

/**
 * @param {string} url
 * @param {string} hashes
 * @param {OnrepListener} listener
 * @returns {OnrepChannel}
 */
function onrepDialWebTransport(url, hashes, listener) {
    const MAX_DATAGRAM_BYTES = 1200;
    const MAX_WAITING = 256;
    const trusted = hashes ? { serverCertificateHashes: onrepReadHashes(hashes) } : {};
    const session = new WebTransport(url, trusted);
    /** @type {WritableStreamDefaultWriter<Uint8Array>} */
    let writer;
    let unsent = 0;
    const sent = () => void unsent--;

    async function run() {
        await session.ready;
        const datagrams = session.datagrams;
        if (datagrams.maxDatagramSize < MAX_DATAGRAM_BYTES) return;
        // By default a browser keeps a single one, and a tick may bring dozens at once.
        datagrams.incomingHighWaterMark = datagrams.outgoingHighWaterMark = MAX_WAITING;
        writer = datagrams.writable.getWriter();
        listener.opened();
        const reader = datagrams.readable.getReader();
        for (let next; !(next = await reader.read()).done; ) listener.received(next.value);
    }
    const ended = () => listener.ended("");
    run().then(ended, ended);
    session.closed.then(ended, ended);
    return {
        protocol: ONREP_WEB_WEBTRANSPORT,
        isOpen: false,
        send(datagram) {
            if (unsent >= MAX_WAITING) return;
            unsent++;
            writer.write(datagram).then(sent, sent);
        },
        close: () => session.close(),
    };
}
