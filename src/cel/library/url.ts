import {
  formatUrl,
  fromByteString,
  isFailure,
  parseRequestUri,
  parseUrl,
  queryParameters,
  splitHostPort,
  type Url,
  type UrlOptions,
} from "../../formats/index.js";
import { type FunctionDeclaration, func, type Library, method } from "../declarations.js";
import { mapFromEntries } from "../maps.js";
import { BOOL, listOf, mapOf, STRING, Type } from "../types.js";
import { CelError, List, NO_SUCH_OVERLOAD, OpaqueValue, type Outcome, type Value } from "../values.js";
import { TRANSFORMING } from "./common.js";

const URL_TYPE = new Type("object", "kubernetes.URL");

class UrlValue extends OpaqueValue {
  readonly type = URL_TYPE;

  constructor(readonly url: Url) {
    super();
  }

  override describeInGo(): string {
    return `(*url.URL)${formatUrl(this.url)}`;
  }

  equals(other: Value): boolean | CelError {
    return other instanceof UrlValue ? formatUrl(this.url) === formatUrl(other.url) : NO_SUCH_OVERLOAD;
  }
}

function toUrl(text: string, options: UrlOptions): Outcome {
  const url = parseUrl(text, options);
  if (isFailure(url)) return new CelError(`URL parse error during conversion from string: ${url.error}`);
  return new UrlValue(url);
}

function accessor(name: string, result: Type, read: (url: Url) => Outcome): FunctionDeclaration {
  return { name, overloads: [method([URL_TYPE], result, ({ url }: UrlValue) => read(url))] };
}

export function urlLibrary(options: UrlOptions): Library {
  return {
    functions: [
      { name: "url", overloads: [func([STRING], URL_TYPE, (text: string) => toUrl(text, options))], ...TRANSFORMING },
      // Unlike the other tests of a string, this one has a flat price.
      {
        name: "isURL",
        overloads: [func([STRING], BOOL, (text: string) => !isFailure(parseRequestUri(text, options)))],
      },
      accessor("getScheme", STRING, (url) => url.scheme),
      accessor("getHost", STRING, (url) => fromByteString(url.host ?? "")),
      accessor("getHostname", STRING, (url) => splitHostPort(url).hostname),
      accessor("getPort", STRING, (url) => splitHostPort(url).port),
      accessor("getEscapedPath", STRING, (url) => url.escapedPath),
      accessor("getQuery", mapOf(STRING, listOf(STRING)), (url) =>
        mapFromEntries([...queryParameters(url)].map(([name, values]) => [name, new List(values)])),
      ),
    ],
  };
}
