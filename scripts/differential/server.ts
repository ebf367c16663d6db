import { setTimeout as sleep } from "node:timers/promises";
import { isObject, type JsonObject } from "../../src/core/json.js";
import type { CrdManifest } from "../../src/core/manifest.js";
import { parseJson } from "../../src/core/parse-json.js";
import type { ControlPlane, Reply } from "../support/control-plane.js";
import type { Request } from "./requests.js";

const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

export interface ServerAnswer {
  code: number;
  /** The object, or a Status. */
  body: JsonObject;
  warnings: string[];
}

export function answerIn({ code, text, warnings }: Reply): ServerAnswer {
  const body = text.startsWith("{") ? parseJson(text) : undefined;
  return { code, warnings, body: isObject(body) ? body : { message: text } };
}

/** One CRD on a real server. */
export class InstalledCrd {
  private constructor(
    readonly plane: ControlPlane,
    readonly crd: CrdManifest,
  ) {}

  /** Gives the server's message if it refuses the CRD. */
  static async install(plane: ControlPlane, crd: CrdManifest): Promise<InstalledCrd | string> {
    const reply = await plane.request("POST", CRDS, crd);
    if (reply.code !== 201) return String(JSON.parse(reply.text).message);
    const installed = new InstalledCrd(plane, crd);
    const served = crd.spec.versions.find((version) => version.served);
    await until(
      async () => (await plane.request("GET", installed.url(`${crd.spec.group}/${served?.name}`))).code === 200,
    );
    return installed;
  }

  async uninstall(): Promise<void> {
    await this.forget();
    const url = `${CRDS}/${this.crd.metadata.name}`;
    await this.plane.request("DELETE", url);
    await until(async () => (await this.plane.request("GET", url)).code === 404);
  }

  /** Takes an object out of storage, whatever holds it back. */
  forget(name?: string): Promise<void> {
    return this.plane.unplant(this.storageKey(name));
  }

  /** A dry run, on an old object that is planted in storage. */
  async ask({ operation, fieldValidation, old, object }: Request): Promise<ServerAnswer> {
    const collection = this.url(String(object.apiVersion));
    const query = `?dryRun=All&fieldValidation=${fieldValidation}`;
    if (!old) {
      await this.forget();
      return this.send("POST", collection + query, object);
    }
    const resourceVersion = await this.plane.plant(this.storageKey(), old);
    const metadata = { ...(object.metadata as JsonObject), resourceVersion };
    return this.send("PUT", `${collection}/cluster${operation === "updateStatus" ? "/status" : ""}${query}`, {
      ...object,
      metadata,
    });
  }

  private async send(method: string, url: string, object: JsonObject): Promise<ServerAnswer> {
    return answerIn(await this.plane.request(method, url, object));
  }

  url(apiVersion: string): string {
    const { scope, names } = this.crd.spec;
    return `/apis/${apiVersion}/${scope === "Namespaced" ? "namespaces/default/" : ""}${names.plural}`;
  }

  private storageKey(name = "cluster"): string {
    const { group, scope, names } = this.crd.spec;
    return `${group}/${names.plural}/${scope === "Namespaced" ? "default/" : ""}${name}`;
  }
}

async function until(isDone: () => Promise<boolean>): Promise<void> {
  for (let tries = 0; !(await isDone()); tries++) {
    if (tries > 3000) throw new Error("the server did not finish installing or removing a CRD");
    await sleep(20);
  }
}
