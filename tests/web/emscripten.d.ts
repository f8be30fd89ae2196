// What emscripten gives the scripts, for the checker.
declare const HEAPU8: Uint8Array;
declare const LibraryManager: { library: object };
declare const Module: Record<string, (...values: unknown[]) => void>;
declare function mergeInto(library: object, functions: object): void;
declare function _onr_web_stand_in(web: number): void;
declare function createMana(module: object): Promise<unknown>;
