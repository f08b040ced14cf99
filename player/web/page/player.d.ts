// The module that emscripten writes beside the WebAssembly.

export type Player = {
	HEAPU8: Uint8Array<ArrayBuffer>;
	_marquee_request(bytes: number): number;
	_marquee_answer(jsonBytes: number): number;
};

export default function load(options: {
	canvas: HTMLCanvasElement;
	printErr(line: string): void;
	instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
}): Promise<Player>;
