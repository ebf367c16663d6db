import { AGE, NAME } from "../tables/columns.js";
import { at, type Behaviour, recordAt, textAt } from "./behaviour.js";

export const lease: Behaviour = {
  columns: [NAME, { name: "Holder", cell: (object) => textAt(object, "spec.holderIdentity") }, AGE],
  check({ review, object }) {
    const { leaseDurationSeconds: duration = 1, leaseTransitions: transitions = 0 } = recordAt(object, "spec");
    if (Number(duration) <= 0)
      review.add(review.make.invalid(at("spec.leaseDurationSeconds"), duration, "must be greater than 0"));
    if (Number(transitions) < 0) {
      review.add(review.make.invalid(at("spec.leaseTransitions"), transitions, "must be greater than or equal to 0"));
    }
  },
};
