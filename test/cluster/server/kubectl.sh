# Everyday kubectl commands. A real server and ours must make them print the same.
exec 2>&1

k() {
  echo "\$ kubectl $*"
  kubectl "$@" || echo "exit $?"
}

glaze() {
  echo "{apiVersion: studio.example.com/v1, kind: Glaze, metadata: {name: $1}, spec: {$2}}" | sed 's/^/---\n/'
}

await_lines() {
  for _ in $(seq 300); do [ "$(wc -l <watched)" -ge "$1" ] && return; sleep 0.1; done
}

cat >crd.yaml <<'CRD'
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: glazes.studio.example.com}
spec:
  group: studio.example.com
  scope: Namespaced
  names: {kind: Glaze, plural: glazes, shortNames: [gz], categories: [studio]}
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.coats, statusReplicasPath: .status.coats}
      selectableFields: [{jsonPath: .spec.finish}]
      additionalPrinterColumns:
        - {name: Finish, type: string, jsonPath: .spec.finish}
        - {name: Coats, type: integer, jsonPath: .spec.coats}
        - {name: Dry, type: string, jsonPath: '.status.conditions[?(@.type=="Dry")].status'}
        - {name: Colour, type: string, jsonPath: .spec.colour, priority: 1}
      schema:
        openAPIV3Schema:
          type: object
          description: A glaze coats a pot.
          properties:
            spec:
              type: object
              description: What is wanted.
              x-kubernetes-validations: [{rule: "self.coats <= 5", message: too thick}]
              properties:
                colour: {type: string, description: Its colour once fired.}
                finish: {type: string, enum: [gloss, matt], default: gloss}
                coats: {type: integer, default: 1}
                cone: {x-kubernetes-int-or-string: true}
                oxides:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items: {type: object, required: [name], properties: {name: {type: string}, grams: {type: integer}}}
            status:
              type: object
              properties:
                coats: {type: integer}
                conditions:
                  type: array
                  items: {type: object, properties: {type: {type: string}, status: {type: string}}}
CRD

k apply -f crd.yaml
k wait --for=condition=Established crd/glazes.studio.example.com
sleep 3 # A real server takes a moment more to publish the schema.
k apply -f crd.yaml
k api-resources -o wide
k api-versions
k explain glaze.spec
k explain glaze.spec.oxides
k explain glaze --recursive

k create namespace studio
k config set-context --current --namespace studio >/dev/null
k create configmap recipe --from-literal=silica=größer
k create secret generic formula --from-literal=cobalt=2
k create serviceaccount potter
k get configmap,secret
k get configmap/recipe secret/formula namespace/studio -o yaml

glaze celadon "colour: green" >celadon.yaml
k create -f celadon.yaml --save-config
k create -f celadon.yaml
glaze thick "coats: 9" | k create -f -
glaze typo "color: red" | k create -f -
glaze typo "color: red" | k create -f - --validate=warn --dry-run=server -o yaml

kubectl get glazes -w --output-watch-events >watched &
watcher=$!
await_lines 2

glaze celadon "colour: jade, oxides: [{name: iron, grams: 2}]" >celadon.yaml
k diff -f celadon.yaml
k apply -f celadon.yaml
k apply -f celadon.yaml
k diff -f celadon.yaml
glaze tenmoku "colour: brown, finish: matt, oxides: [{name: iron}]" | k apply --server-side -f -
glaze tenmoku "oxides: [{name: tin}]" | k apply --server-side --field-manager=apprentice -f -
glaze tenmoku "colour: black" >tenmoku.yaml
k apply --server-side --field-manager=master -f tenmoku.yaml
k diff --server-side --field-manager=master --force-conflicts -f tenmoku.yaml
k apply --server-side --field-manager=master --force-conflicts -f tenmoku.yaml
k apply --server-side -f celadon.yaml

k label glaze celadon shelf=top
k annotate gz celadon note=fragile
k patch glaze celadon --type=merge -p '{"spec":{"cone":6}}'
k patch glaze celadon --type=merge -p '{"spec":{"cone":6}}'
k patch glaze celadon --type=json -p '[{"op":"remove","path":"/spec/oxides/0"}]'
k patch glaze celadon -p '{"spec":{"cone":7}}'
k scale glaze celadon --replicas=3
k scale glaze celadon --replicas=4 --current-replicas=3
k scale glaze celadon --replicas=6
k patch glaze celadon --subresource=status --type=merge -p '{"status":{"conditions":[{"type":"Dry","status":"True"}]}}'
k wait --for=condition=Dry glaze/celadon
k wait --for=jsonpath='{.spec.coats}'=4 glaze/celadon

k get glazes
k get studio -A -o wide --show-labels --chunk-size=1
k get glazes -l shelf=top -o name
k get glazes --field-selector spec.finish=matt --sort-by .spec.coats
k get glaze celadon --subresource=scale
k get glazes -o yaml
k get glaze none
kubectl get glaze tenmoku -o yaml | sed s/black/rust/ | k replace -f -
echo '{"apiVersion":"v1","kind":"List","items":[{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"recipe"},"data":{"flux":"1"}}]}' | k apply -f -

k delete glaze celadon --dry-run=server
k delete glaze celadon
k delete glazes --all
await_lines 20
kill $watcher
cat watched

k get glazes
k delete -f crd.yaml
k delete namespace studio --wait=false
k get namespace studio
k create configmap late
