export interface RegexOptions {
  /** `\p{...}` takes long names such as `Letter`, in any case, and no longer takes a script named in several words. */
  readonly looseUnicodeClasses: boolean;
}

/** The properties, and the scripts newer than Unicode 15, that re2js has and Go has not. */
const NOT_IN_GO = new Set(
  `ASCII_Hex_Digit Alphabetic Dash Emoji Emoji_Component Emoji_Modifier Emoji_Modifier_Base Emoji_Presentation
  Extended_Pictographic Hex_Digit Lowercase Math Quotation_Mark Terminal_Punctuation Uppercase White_Space Unknown
  Beria_Erfe Garay Gurung_Khema Kirat_Rai Ol_Onal Sidetic Sunuwar Tai_Yo Todhri Tolong_Siki Tulu_Tigalari`.split(/\s+/),
);
const ONLY_WHEN_LOOSE = new Set(["Ascii", "Assigned", "Cn", "LC", "Lc"]);

/** Unicode's long names for the general categories. */
const CATEGORIES = new Map(
  `other=C control=Cc cntrl=Cc format=Cf unassigned=Cn privateuse=Co surrogate=Cs letter=L casedletter=LC
  lowercaseletter=Ll modifierletter=Lm otherletter=Lo titlecaseletter=Lt uppercaseletter=Lu mark=M combiningmark=M
  spacingmark=Mc enclosingmark=Me nonspacingmark=Mn number=N decimalnumber=Nd digit=Nd letternumber=Nl othernumber=No
  punctuation=P punct=P connectorpunctuation=Pc dashpunctuation=Pd closepunctuation=Pe finalpunctuation=Pf
  initialpunctuation=Pi otherpunctuation=Po openpunctuation=Ps symbol=S currencysymbol=Sc modifiersymbol=Sk
  mathsymbol=Sm othersymbol=So separator=Z lineseparator=Zl paragraphseparator=Zp spaceseparator=Zs`
    .split(/\s+/)
    .map((pair) => pair.split("=") as [string, string]),
);

/** What re2js calls the class that Go knows by this name; undefined if re2js must not accept the name. */
export function unicodeClassName(name: string, { looseUnicodeClasses }: RegexOptions): string | undefined {
  if (!looseUnicodeClasses) return NOT_IN_GO.has(name) || ONLY_WHEN_LOOSE.has(name) ? undefined : name;
  if (!/^[\w -]*$/.test(name)) return undefined;
  const bare = name.replace(/[_ -]/g, "").toLowerCase();
  const canonical = CATEGORIES.get(bare) ?? bare.charAt(0).toUpperCase() + bare.slice(1);
  return NOT_IN_GO.has(canonical) ? undefined : canonical;
}
