const formerIds = new Map<string, HTMLElement>();

/** The game's own code still finds an element by the id it had, as it would after a real edit. */
export function rememberId(element: HTMLElement): void {
  if (formerIds.size === 0) {
    const byId = document.getElementById.bind(document);
    document.getElementById = (id: string): HTMLElement | null => byId(id) ?? formerIds.get(id) ?? null;
  }
  formerIds.set(element.id, element);
}

/** Gives the styles of one id or class to another too. */
export function shareStyles(from: string, to: string): void {
  const token = new RegExp(`\\${from}(?![\\w-])`, "g");
  const visit = (rules: CSSRuleList): void => {
    for (const rule of rules) {
      if (rule instanceof CSSStyleRule && rule.selectorText.includes(from))
        rule.selectorText = rule.selectorText.replace(token, `:is(${from},${to})`);
      else if (rule instanceof CSSGroupingRule) visit(rule.cssRules);
    }
  };
  for (const sheet of document.styleSheets)
    if (!sheet.href || sheet.href.startsWith(location.origin)) visit(sheet.cssRules);
}

/** Renames an id or a class, and keeps the look. */
export function renameHook(from: string, to: string): void {
  const elements = document.querySelectorAll<HTMLElement>(from);
  if (elements.length > 0) shareStyles(from, to);
  for (const element of elements) {
    if (from.startsWith(".")) element.classList.replace(from.slice(1), to.slice(1));
    else {
      rememberId(element);
      for (const label of document.querySelectorAll("label"))
        if (label.htmlFor === element.id) label.htmlFor = to.slice(1);
      element.id = to.slice(1);
    }
  }
}
