// What main.c imports. The page does the showing.

mergeInto(LibraryManager.library, {
    /** @type {(address: number, width: number, height: number) => void} */
    page_show_pixels: function (address, width, height) {
        const bytes = new Uint8ClampedArray(HEAPU8.buffer, address, 4 * width * height);
        Module["showPicture"](new ImageData(bytes, width, height));
    },

    /** @type {(state: number, text: number) => void} */
    page_show_state: function (state, text) {
        Module["showState"](onrepReadText(state), onrepReadText(text));
    },
});
