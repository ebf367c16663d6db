// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Flux's variables
import { expand } from "./expand.js";

const values = { TOWN: "upton", EMPTY: "", HOST: "a.b.example", LOUD: "$& $$" };

test.each([
  ["${TOWN}-${TOWN} $TOWN", "upton-upton $TOWN"],
  ["${TOWN:=x} ${NONE:=x} ${EMPTY:-y} ${NONE=z} ${NONE:=}", "upton x y z "],
  ["${NONE:=${OTHER:=${TOWN}}.net}", "upton.net"],
  ["$${TOWN} $$$$", "${TOWN} $$"],
  ["${LOUD} ${TOWN/t/$&}", "$& $$ up$&on"],
  ["${#TOWN} ${TOWN^} ${TOWN^^} ${TOWN:2} ${TOWN:1:2}", "5 Upton UPTON ton pt"],
  ["${HOST#*.} ${HOST##*.} ${HOST%.*} ${HOST%%.*} ${HOST#x}", "b.example example a.b a a.b.example"],
  ["${HOST/./-} ${HOST//./-} ${HOST/#a/z} ${HOST/%example/org}", "a-b.example a-b-example z.b.example a.b.org"],
  ["{a: ${TOWN}}", "{a: upton}"],
  ["${NONE} ${NONE%.*} ${{ matrix.os }} ${", "${NONE} ${NONE%.*} ${{ matrix.os }} ${"],
])("%s", (text, expected) => {
  expect(expand(text, (name) => values[name])).toBe(expected);
});
