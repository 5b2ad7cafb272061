type Words = Record<string, string>;

export function reworded(text: string, words: Words): string {
  const whole = text.trim();
  return Object.hasOwn(words, whole) ? text.replace(whole, words[whole] ?? whole) : text;
}

/** Changes each text and accessible name under a node that is, as a whole, one of the words. */
export function reword(root: Node, words: Words): void {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  for (let node: Node | null = root; node; node = walker.nextNode()) {
    const holder = node instanceof Element ? node.getAttributeNode("aria-label") : node;
    const text = holder?.nodeValue;
    if (holder && text && reworded(text, words) !== text) holder.nodeValue = reworded(text, words);
  }
}

export function keepReworded(words: Words): void {
  reword(document.body, words);
  new MutationObserver((records) => {
    for (const { type, target, addedNodes } of records)
      for (const node of type === "characterData" ? [target] : addedNodes) reword(node, words);
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}
