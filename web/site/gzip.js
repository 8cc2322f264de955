// A site's files are gzipped already, since a plain host may not do it.

/** @type {(blob: Blob, type?: string) => Response} */
export const gunzipped = (blob, type = "application/octet-stream") =>
  new Response(blob.stream().pipeThrough(new DecompressionStream("gzip")), {
    headers: { "Content-Type": type },
  });

/** @param {Blob} blob */
export const scriptAddress = async (blob) =>
  URL.createObjectURL(await gunzipped(blob, "text/javascript").blob());
