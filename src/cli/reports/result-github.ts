import { githubAnnotation } from "./github.js";
import { findingsOf, type ResultFormat, summaryText, titleOf, withHint } from "./result-format.js";

export function githubFormat(): ResultFormat {
  return {
    add(result) {
      const place = { file: result.file, title: titleOf(result) || undefined };
      return findingsOf(result)
        .map((finding) => githubAnnotation({ ...finding, ...place, message: withHint(finding) }))
        .join("");
    },
    end: (summary) => `${summaryText(summary)}\n`,
  };
}
