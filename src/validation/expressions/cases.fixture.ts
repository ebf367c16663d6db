type Answer = [outcome: boolean | string, cost: number, estimate: number];

/**
 * Rules on the schema of site.fixture.ts: the verdict or error, the runtime cost and the static estimate. Several
 * answers are those of successive versions, from 1.32. test/cluster/cel.test.ts holds a real server to them.
 */
export const CASES: Record<string, [rule: string, ...answers: Answer[]][]> = {
  "values follow the schema": [
    ["self.namespace == self.__namespace__ && self.dash__dash__ed == 1", [true, 8, 10]],
    ["has(self.constructor)", [false, 1, 1]],
    ["self.absent == ''", ["no such key: absent", 2, 2]],
    ["type(self.ratio) == double && self.ratio / 4.0 == 0.5", [true, 8, 8]],
    ["type(self.share) == int ? self.share < 60 : self.share.endsWith('%')", [true, 7, 7]],
    ["self.share == self.share", [true, 5, 314577], [true, 5, 314577], [true, 5, 8]],
    ["self.share.size() > 0", ["no such overload: size", 4, 4]],
    [
      "self.share.lowerAscii() == ''",
      ["no such overload: lowerAscii(int)", 3, 314575],
      ["no such overload: lowerAscii(int)", 3, 314575],
      ["no such overload: lowerAscii(int)", 3, 6],
    ],
    [
      "self.share.matches('%')",
      ["no such overload", 3, 314575],
      ["no such overload", 3, 314575],
      ["no such overload", 3, 7],
    ],
    ["self.created + self.timeout == timestamp('2024-03-09T21:30:00Z')", [true, 6, 7]],
    ["self.created.getHours() == 20 && self.created.getHours('Asia/Tokyo') == 5", [true, 8, 8]],
    ["string(self.blob) == 'hi'", [true, 4, 7]],
    ["has(self.owner.name)", [false, 2, 2]],
    ["self.owner == oldSelf.owner", [false, 5, 4], [false, 5, 4], [true, 5, 4]],
    ["self.zones == oldSelf.zones && self.zones == ['b', 'a']", [true, 8, 18]],
    ["['b', 'a'] == self.zones", [false, 3, 13]],
    ["self.zones + ['c', 'a'] == ['c', 'b', 'a']", [true, 4, 24]],
    ["self.ports == oldSelf.ports", [true, 5, 5]],
    ["(oldSelf.ports + self.ports).map(p, p.number) == [443, 80]", [true, 35, 251]],
    ["self.numbers + self.numbers == [3, 1, 2, 3, 1, 2]", [true, 6, 16]],
  ],
  "the core language": [
    ["self.absent == '' || self.count > oldSelf.count", [true, 7, 7]],
    ["self.count / (self.count - 7) > 0", ["division by zero", 7, 7]],
    ["self.count + 9223372036854775807 > 0", ["integer overflow", 4, 4]],
    ["9007199254740992 + self.count - 9007199254740998 == 1", [true, 5, 5]],
    ["self.numbers[self.count] > 0", ["index out of bounds: 7", 5, 6]],
    ["self.labels['tier'] in ['web', 'db']", [true, 3, 15]],
    ["self.labels.tier in [self.title, self.empty]", [false, 19, 19]],
    ["self.title.size() == 24 && self.title > self.namespace", [false, 9, 28]],
    ["int(self.title) > 0", ["type conversion error from 'string' to 'int'", 4, 4]],
    ["string(double(self.count) * 1e6) == '7e+06'", [true, 6, 6]],
    ["(self.count > 0 ? self.ports[0] : self.ports[1]).name == 'http'", [true, 7, 7]],
  ],
  macros: [
    ["self.numbers.all(n, n > 1)", [false, 15, 43]],
    ["self.numbers.all(n, 1 / (n - 1) > 5)", [false, 12, 59]],
    ["self.numbers.exists(n, 1 / (n - 1) > 5)", ["division by zero", 27, 67]],
    ["self.ports.all(a, self.ports.exists_one(b, a.name == b.name))", [true, 41, 827]],
    ["self.ports.all(p, p.hosts.all(h, h.contains(p.name)))", [false, 19, 9651], [false, 19, 72051]],
    ["self.numbers.filter(n, n > 1).map(n, n * 2) == [6, 4]", [true, 65, 267]],
    ["self.labels.all(k, k.matches('^[a-z]+$'))", [true, 9, 27]],
    ["['one', 'another'].exists(w, self.title.contains(w))", [false, 21, 25]],
  ],
  optionals: [
    ["self.?absent.orValue('none') == 'none'", [true, 2, 4]],
    ["self.?absent.value() == ''", ["optional.none() dereference", 2, 3]],
    ["self.ports[?5].?name.or(self.labels[?'tier']).hasValue()", [true, 6, 9]],
    ["self.?title.optMap(t, t.size()).value() == 24", [true, 11, 21]],
    ["[?self.?absent, ?self.?namespace] == ['prod']", [true, 14, 25]],
    ["optional.of(self).?dash__dash__ed.hasValue()", [false, 4, 4]],
  ],
  libraries: [
    ["self.title.split(' ', 2)[1].upperAscii().replace('E', '3').trim() == 'TITL3 OF SOM3 L3NGTH 😀'", [true, 23, 43]],
    ["self.title.substring(23) == '😀' && self.title.indexOf('😀') == 23", [true, 11, 46]],
    ["self.title.substring(30) == ''", ["index out of range: 30", 5, 22]],
    [
      "self.empty.lastIndexOf('a') == -1",
      ["index out of range: -1", 3, 5],
      ["index out of range: -1", 3, 5],
      [true, 3, 5],
    ],
    ["self.zones.join('-') == 'a-b'", [true, 4, 68]],
    ["self.title.findAll('[a-z]+', 2) == ['title', 'of']", [true, 9, 55]],
    [
      "self.title.find(self.empty + '(') == ''",
      ["Illegal regex: error parsing regexp: missing closing ): `(`", 8, 133],
    ],
    ["'%s %.2f %x'.format([self.zones, 1234.5, 255]) == '[\"a\", \"b\"] 1,234.50 ff'", [true, 16, 16]],
    ["'%e'.format([self.ratio]) == '2.000000×10⁰⁰'", [false, 15, 15], [true, 15, 15]],
    ["self.numbers.sum() == 6 && self.numbers.max() == 3 && !self.numbers.isSorted()", [true, 18, 33]],
    ["self.numbers.filter(n, false).min() > 0", ["min called on empty list", 4, 126]],
    ["sets.equivalent(self.zones, ['b', 'a', 'b'])", [true, 15, 61]],
  ],
};

export function answerOn(kubeVersion: string, answers: Answer[]): Answer {
  return answers[Math.min(Number(kubeVersion.split(".")[1]) - 32, answers.length - 1)];
}
