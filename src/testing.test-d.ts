/// <reference types="jest" />
import * as nodeTest from "node:test";
import { generateCrd } from "./crdgen/index.js";
import { describeSuites, matchers } from "./testing.js";
import { machineConfigurationCrds, pinnedImageSetCrd } from "./types/index.js";

describeSuites("tests", { describe, it, crds: machineConfigurationCrds });
describeSuites(["tests"], { ...nodeTest, crds: ["manifests", generateCrd(pinnedImageSetCrd), pinnedImageSetCrd] });
// @ts-expect-error: not a supported version
describeSuites("tests", { describe, it, kubeVersion: "1.20" });

expect.extend(matchers);
expect({}).not.toBeAccepted();
expect({}).toBeRejectedWith(/size/);
// @ts-expect-error: the message is required
expect({}).toBeRejectedWith();
