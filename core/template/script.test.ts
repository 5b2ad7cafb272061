// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are a template's variables

import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { expect, test } from "vitest";
import { describeStep } from "./describe";
import { parseTemplate } from "./parse";
import { withValues } from "./script";
import { planOf } from "./variables";
import { writeTemplate } from "./write";

const parse = (expression: string) => parseTemplate(`- expect_js: ${JSON.stringify(expression)}`);

test.each(["${X}", '"${X}"', "'${X}'", "`${X}`", "`${(${X})}`"])("a value stays text in %s", (expression) => {
  const value = fc.string({ unit: fc.constantFrom(..."\"'`\\${X}+()\n;a1", "😀") });
  expect(parse(expression).errors).toEqual([]);
  fc.assert(fc.property(value, (X) => runInNewContext(withValues(expression, { X })) === X));
});

test.each([
  ["score >", '"expression" is not a JavaScript expression: it ends too soon.'],
  [" ", '"expression" is empty'],
  ["game.${X}", "has a variable where no text can stand"],
  ["level${X} > 1", "has a variable where no text can stand"],
  ["/${X}/.test(name)", "has a variable where no text can stand"],
  ["ok /* ${X} */", "has a variable where no text can stand"],
])("refuses %s", (expression, message) => {
  expect(parse(expression).errors).toMatchObject([{ line: 1, message: expect.stringContaining(message) }]);
});

test("a plan keeps values out of the step's words, and the step is written back as it was", () => {
  const template = parse("user.token === ${TOKEN} ? { a: 1 } : 0").template!;
  const { steps, secrets } = planOf(template, { values: { TOKEN: "hunter2" } });
  expect([describeStep(steps[0]!), secrets]).toEqual([
    "Expect user.token === ${TOKEN} ? { a: 1 } : 0",
    ["hunter2"],
  ]);
  expect(parseTemplate(writeTemplate(template)).template).toEqual(template);
});
