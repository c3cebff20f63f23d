"""The Prometheus operator's CRDs, cut to the fields that the chart uses, so that strict validation refuses the rest."""

from support.crds import crd
from support.objects import Object

TEXT: Object = {"type": "string"}
TEXT_MAP: Object = {"type": "object", "additionalProperties": TEXT}
DURATION: Object = {"type": "string", "pattern": "^([0-9]+(ms|[smhdwy]))+$"}


def fields(*required: str, **properties: Object) -> Object:
    return {"type": "object", "properties": properties, "required": list(required)}


def each(item: Object) -> Object:
    return {"type": "array", "items": item}


def one_of(*values: str) -> Object:
    return {"type": "string", "enum": list(values)}


def monitoring_crd(kind: str, spec: Object) -> Object:
    definition = crd("monitoring.coreos.com", kind, "Namespaced", status=False)
    definition["spec"]["versions"][0]["schema"]["openAPIV3Schema"] = fields("spec", spec=spec)
    return definition


KEY = fields("key", name=TEXT, key=TEXT)
KEY_OF_EITHER = fields(secret=KEY, configMap=KEY)
RELABELING = fields(action=one_of("replace", "keep", "drop"), sourceLabels=each(TEXT), targetLabel=TEXT, regex=TEXT)
# It lacks caFile, bearerTokenFile and their like on purpose: user-workload monitoring rejects them.
ENDPOINT = fields(
    port=TEXT,
    interval=DURATION,
    scheme=one_of("http", "https"),
    tlsConfig=fields(ca=KEY_OF_EITHER, cert=KEY_OF_EITHER, keySecret=KEY, serverName=TEXT),
    authorization=fields(credentials=KEY),
    relabelings=each(RELABELING),
    metricRelabelings=each(RELABELING),
)
RULE = fields("expr", alert=TEXT, record=TEXT, expr=TEXT, labels=TEXT_MAP, annotations=TEXT_MAP, **{"for": DURATION})

ALL = [
    monitoring_crd(
        "ServiceMonitor",
        fields("selector", "endpoints", selector=fields(matchLabels=TEXT_MAP), endpoints=each(ENDPOINT)),
    ),
    monitoring_crd(
        "PrometheusRule", fields(groups=each(fields("name", name=TEXT, interval=DURATION, rules=each(RULE))))
    ),
]
