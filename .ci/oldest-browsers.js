// Fails if a script or a style sheet uses what one of the oldest browsers lacks, by MDN's compatibility data.
//   node .ci/oldest-browsers.js FILE...

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import * as css from "css-tree";
import ts from "typescript";

const { api, css: styles, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

// docs/parents.md and play.html state these too.
const OLDEST = { safari: "15", safari_ios: "15", chrome: "104", firefox: "115" };
// A browser that lacks one of these passes over it, and the page loses only some polish.
const POLISH = new Set([
  "-webkit-tap-highlight-color",
  "accent-color",
  "anywhere",
  "color-scheme",
  "cursor",
  "focus-visible",
  "overscroll-behavior",
  "scroll-behavior",
  "text-wrap",
  "selection",
  "zoom",
]);
const UNITS = {
  container_query_length_units: /^cq/,
  viewport_percentage_units_dynamic: /^dv/,
  viewport_percentage_units_large: /^lv/,
  viewport_percentage_units_small: /^sv/,
};

/** The browsers that lack a feature. None does, if MDN does not list it. */
function lacking(feature, prefix = undefined) {
  const isBy = (version, oldest) => Number.parseFloat(String(version).replace("≤", "")) <= Number(oldest);
  const has = (browser, oldest) =>
    [feature.__compat.support[browser]].flat().some((each) => {
      const isPlain = !each.flags && !each.alternative_name && [undefined, prefix].includes(each.prefix);
      return isPlain && isBy(each.version_added, oldest) && !isBy(each.version_removed, oldest);
    });
  const browsers = feature?.__compat ? Object.entries(OLDEST) : [];
  return browsers.filter((each) => !has(...each)).map((each) => each.join(" "));
}

/** The features that a name in a script stands for. */
function featuresOfName(node, checker, program) {
  const name = node.text;
  const declarations = checker.getSymbolAtLocation(node)?.declarations;
  const isMember = ts.isPropertyAccessExpression(node.parent) && node.parent.name === node;
  // With no type to go by, it is taken for an array's or an element's.
  if (!declarations) return isMember ? [javascript.builtins.Array[name], api.HTMLElement[name]] : [];
  const builtIn = declarations.filter((each) => program.isSourceFileDefaultLibrary(each.getSourceFile()));
  return builtIn.flatMap(({ parent }) => {
    const owner = (parent.name ?? parent.parent?.name)?.text?.replace(/^Readonly|Constructor$/, "");
    const homes = [api[owner], javascript.builtins[owner], javascript.builtins.Intl[owner]];
    if (!isMember || /^Window/.test(owner)) homes.push(api, api.Window, javascript.builtins);
    // MDN lists what is mixed into elements under the elements themselves.
    else if (!homes.some(Boolean)) homes.push(api.Element, api.HTMLElement);
    return homes.flatMap((home) => [home?.[name], home?.[`${name}_static`]]);
  });
}

function* inScripts(paths) {
  const program = ts.createProgram(paths, { allowJs: true, target: ts.ScriptTarget.ESNext, types: [] });
  const checker = program.getTypeChecker();
  function* walk(node, file) {
    const line = file.getLineAndCharacterOfPosition(node.getStart(file)).line + 1;
    const use = (name, ...features) => features.map((each) => [file.fileName, line, name, lacking(each)]);
    if (ts.isIdentifier(node)) yield* use(node.text, ...featuresOfName(node, checker, program));
    if (ts.isClassStaticBlockDeclaration(node)) {
      yield* use("a static block", javascript.classes.static.initialization_blocks);
    }
    if (ts.isRegularExpressionLiteral(node) && /\(\?<[=!]/.test(node.text)) {
      yield* use("a lookbehind", javascript.regular_expressions.lookbehind_assertion);
    }
    if (ts.isStringLiteralLike(node) && node.text.includes(":has(")) yield* use(":has", styles.selectors.has);
    if (ts.isCallExpression(node) && node.expression.name?.text === "addEventListener") {
      const target = checker.getTypeAtLocation(node.expression.expression).getSymbol()?.name;
      const event = node.arguments[0].text;
      yield* use(`the ${event} event`, api[target]?.[`${event}_event`]);
    }
    for (const child of node.getChildren(file)) yield* walk(child, file);
  }
  for (const file of paths.map((path) => program.getSourceFile(path))) yield* walk(file, file);
}

function inStyles(path) {
  const uses = [];
  const tree = css.parse(readFileSync(path, "utf8"), { positions: true, parseCustomProperty: true });
  css.walk(tree, function (node, item) {
    const use = (name, feature, prefix) =>
      uses.push([path, node.loc.start.line, name, lacking(feature, prefix)]);
    const { type, name, property } = node;
    if (type === "Declaration") {
      const before = item?.prev?.data.property;
      // The declaration before it stands in for it.
      if (before === property || POLISH.has(property)) return css.walk.skip;
      use(property, styles.properties[property], before === `-webkit-${property}` ? "-webkit-" : undefined);
    }
    if (type === "Identifier") use(name, styles.properties[this.declaration?.property]?.[name]);
    if (type === "Function") {
      use(`${name}()`, styles.types[name] ?? styles.types.color[name] ?? styles.types.gradient[name]);
    }
    if (type === "Dimension") {
      const family = Object.keys(UNITS).find((each) => UNITS[each].test(node.unit));
      use(node.unit, styles.types.length[family ?? node.unit]);
    }
    if (type.startsWith("Pseudo")) use(name, styles.selectors[name]);
    if (type === "Atrule" && name === "supports") return css.walk.skip;
    if (type === "Atrule") use(`@${name}`, styles["at-rules"][name]);
    if (type === "FeatureRange") use("a range in a query", styles["at-rules"].media.range_syntax);
    if (type === "NestingSelector" || (type === "Rule" && this.rule))
      use("nesting", styles.selectors.nesting);
  });
  return uses;
}

const paths = process.argv.slice(2);
const ending = (suffix) => paths.filter((path) => path.endsWith(suffix));
const uses = [...inScripts(ending(".js")), ...ending(".css").flatMap(inStyles)];
const faults = uses
  .filter(([, , name, browsers]) => browsers.length && !POLISH.has(name))
  .map(([path, line, name, browsers]) => `${path}:${line}: ${name} is not in ${browsers.join(", ")}`);
for (const fault of new Set(faults)) console.log(fault);
process.exitCode = faults.length ? 1 : 0;
