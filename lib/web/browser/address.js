// A server's address, as a person types it.

/**
 * Reads onrep_web_desc::address as the URL of a WebSocket, or throws.
 * @param {string | null} address
 * @param {number} port
 * @returns {URL}
 */
function onrepReadAddress(address, port) {
    const host = port ? location.hostname : location.host;
    const text = address === null ? host : address.replace(/[\s\u200b-\u200f]/g, "");
    const scheme = /^(\w+):\/\//.exec(text);
    const rest = scheme ? text.slice(scheme[0].length) : text;
    const isSecure = scheme ? /s$/i.test(scheme[1]) : location.protocol === "https:";
    try {
        if (scheme && !/^(ws|http)s?$/i.test(scheme[1])) throw new Error();
        const isBareIpv6 = /^[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*$/i.test(rest);
        const url = new URL(`${isSecure ? "wss" : "ws"}://${isBareIpv6 ? `[${rest}]` : rest}`);
        if (/[^\w.:[\]-]/.test(url.hostname)) throw new Error();
        if (port && (isBareIpv6 || !/^[^/]*:\d+(\/|$)/.test(rest))) url.port = String(port);
        url.hash = "";
        return url;
    } catch (error) {
        throw new Error(`address "${text}": give host:port, or a URL with ws:// or wss://`);
    }
}
