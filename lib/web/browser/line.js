// A page's line to one server. It dials both protocols, and sends by the better one that is open.
// So play begins on WebSocket, and never waits for a WebTransport port that a firewall blocks. The
// server follows a client from one connection to another, as it does to a new address.
//
// The optimiser of emscripten 3.1 breaks destructuring, so there is none here.

const ONREP_CHECK_MS = 500;
const ONREP_QUIET_CHECKS = 8; // after which a line is taken for dead, and is dialled anew
const ONREP_UNATTENDED_MS = 250; // after which the game is taken to run no frames
const ONREP_HANDOVER_MS = 2000;
const ONREP_LAST_WORDS_MS = 500;
const ONREP_MAX_ARRIVALS = 4096;

class OnrepLine {
    /**
     * Throws for a bad address or hash.
     * @param {string | null} address
     * @param {number} port
     * @param {string} hashes
     * @param {number} protocols
     * @param {() => void} standIn Receives and sends in place of a game that runs no frames.
     */
    constructor(address, port, hashes, protocols, standIn) {
        this.url = onrepReadAddress(address, port);
        this.hashes = onrepReadHashes(hashes).length ? hashes : "";
        this.protocols = protocols;
        this.standIn = standIn;
        /** @type {Map<string, OnrepChannel>} Those that have not ended, by what was dialled. */
        this.channels = new Map();
        /** @type {Set<string>} What has been dialled since the line was last dead. */
        this.tried = new Set();
        /** @type {Uint8Array[]} */
        this.arrivals = [];
        this.attendedAt = performance.now();
        this.quietChecks = 0;
        this.hasConnected = false;
        this.hasGivenUp = false;
        this.trouble = "";
        this.refusal = "";
        this.timer = setInterval(() => this.check(), ONREP_CHECK_MS);
        this.dial();
    }

    dial() {
        this.tried.clear();
        this.quietChecks = 0;
        // Without the hashes, even a client of WebTransport alone needs the offer.
        if (this.protocols & ONREP_WEB_WEBSOCKET || !this.hashes) {
            const offered = this.tryQuic.bind(this);
            this.add("WebSocket", (listener) => onrepDialWebSocket(this.url, listener, offered));
        }
        if (this.hashes) this.tryQuic(this.url.port, this.hashes);
        this.review();
    }

    /**
     * @param {string} port
     * @param {string} hashes
     */
    tryQuic(port, hashes) {
        if (!(this.protocols & ONREP_WEB_WEBTRANSPORT)) return;
        if (typeof WebTransport === "undefined") return; // an old browser, or an insecure page
        const url = `https://${this.url.hostname}:${port}/`;
        this.add(url + hashes, (listener) => onrepDialWebTransport(url, hashes, listener));
    }

    /**
     * @param {string} name
     * @param {(listener: OnrepListener) => OnrepChannel} dial
     */
    add(name, dial) {
        if (this.tried.has(name)) return;
        this.tried.add(name);
        /** @type {OnrepChannel} */
        let channel;
        const isLive = () => this.channels.get(name) === channel;
        try {
            channel = dial({
                opened: () => void (isLive() && this.onOpened(channel)),
                received: (datagram) => void (isLive() && this.onReceived(datagram)),
                ended: (why) => {
                    if (!isLive()) return;
                    this.refusal = why || this.refusal;
                    this.drop(channel, 0);
                    this.review();
                },
            });
            this.channels.set(name, channel);
        } catch (error) {
            // The page's own rules forbid it, as a secure page's do a plain WebSocket.
            this.refusal = /** @type {Error} */ (error).message;
        }
    }

    /**
     * @param {OnrepChannel} channel
     * @param {number} delay The milliseconds that it gets to send what it holds.
     */
    drop(channel, delay) {
        this.channels.forEach((each, name) => each === channel && this.channels.delete(name));
        setTimeout(channel.close, delay);
    }

    /** @param {OnrepChannel} channel */
    onOpened(channel) {
        if (!(this.protocols & channel.protocol) || this.protocol() === ONREP_WEB_WEBTRANSPORT) {
            this.drop(channel, 0);
            return this.review();
        }
        channel.isOpen = this.hasConnected = true;
        this.trouble = this.refusal = "";
        if (channel.protocol !== ONREP_WEB_WEBTRANSPORT) return;
        // The server sends by the old way until it has proved the new.
        const others = [...this.channels.values()].filter((each) => each !== channel);
        setTimeout(() => {
            if (this.best() === channel) others.forEach((each) => this.drop(each, 0));
        }, ONREP_HANDOVER_MS);
    }

    /** @param {Uint8Array} datagram */
    onReceived(datagram) {
        this.quietChecks = 0;
        if (this.arrivals.length < ONREP_MAX_ARRIVALS) this.arrivals.push(datagram);
        this.coverForGame();
    }

    // A hidden tab gets no frames, and in time only one timer a minute. Arrivals still wake it.
    coverForGame() {
        if (performance.now() - this.attendedAt > ONREP_UNATTENDED_MS) this.standIn();
    }

    // When the last channel has ended, says why.
    review() {
        if (this.channels.size > 0) return;
        // With WebSocket ruled out, the server may have a certificate that the browser trusts.
        const isOnlyWay = !(this.protocols & ONREP_WEB_WEBSOCKET) && this.tried.size === 1;
        if (isOnlyWay && !this.hashes) this.tryQuic(this.url.port, "");
        if (this.channels.size > 0) return;
        const host = this.url.host;
        this.hasGivenUp = !this.hasConnected;
        this.trouble = this.refusal || (this.hasConnected
            ? `the connection to ${host} was lost`
            : `cannot connect to ${host}: check the address, the server and its certificate`);
    }

    // It counts checks and not time, so that a page which was paused first reads what has come.
    check() {
        this.coverForGame();
        if (!this.hasConnected || !this.timer) return;
        if (++this.quietChecks >= ONREP_QUIET_CHECKS) {
            for (const channel of this.channels.values()) this.drop(channel, 0);
            this.trouble = `the connection to ${this.url.host} was lost`;
        }
        if (this.channels.size === 0) this.dial();
    }

    /** @returns {OnrepChannel | undefined} */
    best() {
        let best;
        for (const each of this.channels.values()) {
            if (each.isOpen && (!best || each.protocol === ONREP_WEB_WEBTRANSPORT)) best = each;
        }
        return best;
    }

    /** @returns {number} */
    protocol() {
        const best = this.best();
        return best ? best.protocol : 0;
    }

    /** @param {Uint8Array} datagram */
    send(datagram) {
        const best = this.best();
        if (best) best.send(datagram);
    }

    close() {
        clearInterval(this.timer);
        this.timer = 0;
        for (const channel of this.channels.values()) this.drop(channel, ONREP_LAST_WORDS_MS);
    }
}

/** @type {Map<number, OnrepLine>} By the address of each one's driver. */
const onrepLines = new Map();
