// A site's files are gzipped already, since a plain host may not do it.

/** @type {(zipped: Blob | ArrayBuffer, type?: string) => Response} */
export const gunzipped = (zipped, type = "application/octet-stream") =>
  new Response(new Response(zipped).body?.pipeThrough(new DecompressionStream("gzip")), {
    headers: { "Content-Type": type },
  });

/** @param {Blob} blob */
export const scriptAddress = async (blob) =>
  URL.createObjectURL(await gunzipped(blob, "text/javascript").blob());
