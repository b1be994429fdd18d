/** Most pages only check expressions. Those that evaluate them import the libraries, and call `provideFormats`. */
export const FORMATS = undefined;
