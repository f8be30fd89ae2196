// Texts to and from the memory of C. Emscripten's own helpers are named differently by version.

/** @type {(address: number) => string} */
const onrepReadText = (address) =>
    new TextDecoder().decode(HEAPU8.slice(address, HEAPU8.indexOf(0, address)));

/** @type {(text: string, address: number, capacity: number) => void} */
const onrepWriteText = (text, address, capacity) => {
    const bytes = new TextEncoder().encode(text).subarray(0, capacity - 1);
    HEAPU8.set(bytes, address);
    HEAPU8[address + bytes.length] = 0;
};
