import { useCallback, useEffect, useState } from "react";

/** The address of the latest live picture, and a function that replaces or clears it. */
export function usePicture(): [string | undefined, (jpeg?: Uint8Array) => void] {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    // Released a moment late, in case the picture it replaces is still being decoded.
    return () => void setTimeout(() => url && URL.revokeObjectURL(url), 2000);
  }, [url]);
  const show = useCallback((jpeg?: Uint8Array) => {
    setUrl(jpeg && URL.createObjectURL(new Blob([new Uint8Array(jpeg)], { type: "image/jpeg" })));
  }, []);
  return [url, show];
}
