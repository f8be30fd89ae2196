// What client.c imports: each function passes values between its memory and a line of line.js.

mergeInto(LibraryManager.library, {
    /** @type {(...numbers: number[]) => boolean} */
    onr_line_open: function (web, address, port, hashes, protocols, fault, capacity) {
        try {
            const where = address ? onrepReadText(address) : null;
            const trusted = hashes ? onrepReadText(hashes) : "";
            const standIn = () => _onr_web_stand_in(web);
            onrepLines.set(web, new OnrepLine(where, port, trusted, protocols, standIn));
            return true;
        } catch (error) {
            onrepWriteText(/** @type {Error} */ (error).message, fault, capacity);
            return false;
        }
    },

    /** @type {(web: number) => void} */
    onr_line_close: function (web) {
        const line = onrepLines.get(web);
        if (line) line.close();
        onrepLines.delete(web);
    },

    /** @type {(web: number) => void} */
    onr_line_attend: function (web) {
        const line = onrepLines.get(web);
        if (line) line.attendedAt = performance.now();
    },

    /** @type {(web: number, address: number, capacity: number) => number} */
    onr_line_read: function (web, address, capacity) {
        const line = onrepLines.get(web);
        for (let datagram; (datagram = line && line.arrivals.shift()); ) {
            if (datagram.length > capacity) continue;
            HEAPU8.set(datagram, address);
            return datagram.length;
        }
        return -1;
    },

    /** @type {(web: number, address: number, size: number) => void} */
    onr_line_write: function (web, address, size) {
        const line = onrepLines.get(web);
        if (line) line.send(HEAPU8.slice(address, address + size));
    },

    /** @type {(web: number) => number} */
    onr_line_protocol: function (web) {
        const line = onrepLines.get(web);
        return line ? line.protocol() : 0;
    },

    /** @type {(web: number, address: number, capacity: number) => boolean} */
    onr_line_trouble: function (web, address, capacity) {
        const line = onrepLines.get(web);
        if (line && line.trouble) onrepWriteText(line.trouble, address, capacity);
        return Boolean(line && line.hasGivenUp);
    },
});
