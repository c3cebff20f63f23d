"""Each RBAC profile: the binary sees all that it should with the rendered rights, and those reach no further."""

import shutil

import pytest

from support import crds, objects
from support.certs import authority, issue
from support.chart import (
    DECLARED,
    NAMESPACE,
    PLATFORMS,
    PROFILES,
    config_maps,
    find,
    manual_values,
    pod_spec,
    render,
    with_knowledge_under,
)
from support.control_plane import ControlPlane
from support.endpoint import Endpoint, serving
from support.kubeconfig import write_kubeconfig
from support.pod import SCRAPE_TOKEN, filled_by_openshift, start_arguments
from support.process import wait_until

MACHINE_CONFIG = {"machineconfigpools", "machineconfigs", "controllerconfigs", "kubeletconfigs"}
MACHINE_CONFIG |= {"containerruntimeconfigs"}
NAMESPACED = {"secrets", "configmaps", "pods", "routes", "certificates", "leases"}
NAMESPACED |= {"ingresses", "gateways", "ingresscontrollers", "listenersets", "httproutes", *DECLARED}
CLUSTER = MACHINE_CONFIG | {"nodes", "certificatesigningrequests", "apiservices", "customresourcedefinitions"}
CLUSTER |= {"validatingwebhookconfigurations", "mutatingwebhookconfigurations", "apiservers", "ingressclasses"}
SITES = "sites.edge.example.com"


def crd_of(front):
    return crds.crd(front["group"], front["kind"], "Namespaced", plural=front["plural"], versions=[front["version"]])


@pytest.fixture(scope="module")
def control_plane(tmp_path_factory):
    """It serves every kind, since one that is refused and not served is only absent."""
    gateway_api = [crds.crd("gateway.networking.k8s.io", kind, "Namespaced") for kind in ("ListenerSet", "HTTPRoute")]
    every = {crd["metadata"]["name"]: crd for crd in (*crds.ALL, *gateway_api, *map(crd_of, DECLARED.values()))}
    folder = tmp_path_factory.mktemp("every-kind")
    with ControlPlane(folder, custom_resources=list(every.values())) as running:
        yield running
    shutil.rmtree(folder / "etcd")


@pytest.fixture
def cluster(control_plane):
    yield control_plane
    control_plane.api.clean_up()


def source_of(group, resource):
    return f"{resource}.{group}" if f"{resource}.{group}" in {*DECLARED, SITES} else resource


def source_of_rule(rule):
    return source_of(rule["apiGroups"][0], rule["resources"][0])


def states_when(read, disabled):
    return dict.fromkeys([*read, "connection"], "synced") | dict.fromkeys(disabled, "disabled")


def install(cluster, items):
    """Applies the accounts and their rights, and waits until the API server enforces them."""
    bindings = [item for item in items if item["kind"].endswith("RoleBinding")]
    cluster.api.apply(*(item for item in items if item["kind"] in ("ServiceAccount", "Role", "ClusterRole")), *bindings)
    for binding in bindings:
        (subject,) = binding["subjects"]
        where = binding["metadata"].get("namespace", "default")
        role = next(
            item
            for item in items
            if item["kind"] == binding["roleRef"]["kind"] and item["metadata"] == binding["metadata"]
        )
        wait_for_right(cluster, subject, where, source_of_rule(role["rules"][0]))


def wait_for_right(cluster, subject, where, resource):
    wait_until(
        lambda: any(
            granted == resource for granted, _, _ in rights(cluster, subject["name"], where, subject["namespace"])
        ),
        f"{subject['name']} to be granted {resource} in {where}",
    )


def rights(cluster, account, where, home=NAMESPACE):
    """The API server's own answer: (source, verb, names) that an account has in a namespace, beyond anybody's."""

    def of(name):
        review = {"apiVersion": "authorization.k8s.io/v1", "kind": "SelfSubjectRulesReview"}
        answer = cluster.api.call(
            "POST",
            "/apis/authorization.k8s.io/v1/selfsubjectrulesreviews",
            json=review | {"spec": {"namespace": where}},
            headers={"Impersonate-User": f"system:serviceaccount:{home}:{name}"},
        )
        return {
            (source_of(group, resource), verb, tuple(rule.get("resourceNames", ())))
            for rule in answer["status"]["resourceRules"]
            for group in rule["apiGroups"]
            for resource in rule["resources"]
            for verb in rule["verbs"]
        }

    return of(account) - of("nobody")


def reading(resources):
    names = {"leases": ("kube-scheduler",)}
    return {(resource, verb, names.get(resource, ())) for resource in resources for verb in ("list", "watch")}


@pytest.fixture
def start(serve, tmp_path):
    """Runs the binary with the Deployment's arguments and its ServiceAccount's token."""

    def run(cluster, items):
        install(cluster, items)
        deployment = find(items, "Deployment")
        token = cluster.kubectl("create", "token", pod_spec(deployment)["serviceAccountName"], "-n", NAMESPACE)
        kubeconfig = write_kubeconfig(tmp_path / "kubeconfig", cluster.server, cluster.ca, {"token": token.strip()})
        service_ca = authority("service-ca")
        pod, contents = tmp_path / "pod", config_maps(items) | filled_by_openshift(items, service_ca)
        arguments = with_knowledge_under(pod, start_arguments(deployment, pod, contents))
        tls = any(argument.startswith("--web.tls") for argument in arguments)
        ca_file = service_ca.write(tmp_path, "service-ca")[0] if tls else None
        exporter = serve(*arguments, env={"KUBECONFIG": str(kubeconfig)}, ca_file=ca_file)
        exporter.http.headers["Authorization"] = f"Bearer {SCRAPE_TOKEN}"
        return exporter

    return run


def held(metrics):
    return metrics.label_values("rollwatch_certificate_expires_in_seconds", "object_name")


@pytest.mark.parametrize("profile", PROFILES)
@pytest.mark.parametrize("platform", PLATFORMS)
def test_no_source_is_forbidden(cluster, start, platform, profile):
    cluster.api.apply(
        objects.tls_secret("kube-system", "platform-secret", issue("platform")),
        objects.tls_secret("shop", "workload-secret", issue("workload")),
        objects.route("shop", "workload-route", issue("route")),
    )
    exporter = start(cluster, render(platform=platform, rbac={"profile": profile}))

    metrics = exporter.metrics()
    disabled = {"namespaces", "secrets"} if profile == "no-secrets" else {"namespaces"}
    assert metrics.states() == states_when(NAMESPACED | CLUSTER, disabled)
    assert (
        held(metrics) & {"platform-secret", "workload-secret", "workload-route"}
        == {
            "everything": {"platform-secret", "workload-secret", "workload-route"},
            "platform-namespaces": {"platform-secret"},
            "no-secrets": {"workload-route"},
        }[profile]
    )

    # Listing is not enough: it must be able to watch as well.
    cluster.api.apply(objects.bundle("kube-system", "later", authority("later")))
    metrics = exporter.wait_for(lambda metrics: "later" in held(metrics), "a later ConfigMap")
    assert metrics.states() == states_when(NAMESPACED | CLUSTER, disabled)
    assert not [sample for sample in metrics.select("rollwatch_api_errors_total") if sample.value]


def test_on_plain_kubernetes_the_other_kinds_are_absent(private_cluster, start):
    states = start(private_cluster(custom_resources=[]), render()).metrics().states()
    add_ons = {"routes", "certificates", "gateways", "ingresscontrollers", "apiservers", "listenersets", "httproutes"}
    assert {source for source, state in states.items() if state == "absent"} == MACHINE_CONFIG | add_ons | set(DECLARED)
    assert set(states.values()) == {"synced", "absent", "disabled"}


def test_a_missing_right_is_forbidden(cluster, start):
    items, refused = render(), {"nodes", "ingresses", "gateways", "ingresscontrollers", "apiservers"}
    refused |= {"httproutes", "tlsstores.traefik.io"}
    role = find(items, "ClusterRole")
    role["rules"] = [rule for rule in role["rules"] if source_of_rule(rule) not in refused]
    metrics = start(cluster, items).metrics()
    assert {source for source, state in metrics.states().items() if state == "forbidden"} == refused
    assert metrics.label_values("rollwatch_finding", "object_name", level="warning") == refused


def test_options_change_rights_and_arguments_together(cluster, start):
    cluster.api.apply(
        objects.namespace("shop", labels={"team": "web"}), objects.tls_secret("shop", "shop-tls", issue("shop"))
    )
    disabled = ["routes", "pods", "ingresses", "gateways", "ingresscontrollers", "apiservers"]
    disabled += ["ingressroutes.traefik.io", "connection"]
    rbac = {"profile": "platform-namespaces", "extraNamespaces": ["shop"], "disabledSources": disabled}
    exporter = {"namespaceLabels": ["team"], "platformNamespaces": ["mesh", "sh*"]}
    metrics = start(cluster, render(rbac=rbac, exporter=exporter)).metrics()

    read = (NAMESPACED | CLUSTER | {"namespaces"}) - set(disabled)
    assert metrics.states() == states_when(read, disabled)
    assert metrics.select("rollwatch_finding") == []
    (secret,) = metrics.select("rollwatch_certificate_expires_in_seconds", object_name="shop-tls")
    assert (secret.labels["label_team"], secret.labels["scope"]) == ("web", "platform")
    assert rights(cluster, "rollwatch", "shop") == reading(read)


@pytest.mark.parametrize("rbac", [{}, {"profile": "platform-namespaces", "extraNamespaces": ["shop"]}])
def test_knowledge_reaches_the_binary_with_the_right_to_its_kinds(cluster, start, rbac):
    owner = {"apiVersion": "db.example.com/v1", "kind": "Database", "name": "orders", "uid": "1"}
    spec = {"domains": ["shop.example.com"], "tls": {"secret": "gone"}}
    cluster.api.apply(
        crds.crd("edge.example.com", "Site", "Namespaced"),
        objects.resource("edge.example.com/v1", "Site", "front", "shop") | {"spec": spec},
        objects.tls_secret("shop", "orders-tls", issue("orders"), ownerReferences=[owner]),
    )
    metrics = start(cluster, render(knowledge=manual_values()["knowledge"], rbac=rbac)).metrics()

    assert metrics.states() == states_when(NAMESPACED | CLUSTER | {SITES}, {"namespaces"})
    assert metrics.label_values("rollwatch_finding", "check", object_name="front") == {"TLSSecretMissing"}
    (orders,) = metrics.select("rollwatch_certificate_expires_in_seconds", object_name="orders-tls")
    assert orders.labels["rotator"] == "orders-operator"
    assert rights(cluster, "rollwatch", "shop") == reading(NAMESPACED | CLUSTER | {SITES})
    assert ((SITES, "list", ()) in rights(cluster, "rollwatch", "default")) == (not rbac)


def test_probe_fronts_reaches_the_binary(cluster, start, tmp_path):
    cluster.api.apply(
        objects.tls_secret("shop", "web-tls", issue("web", hosts=["shop.example.com"])),
        objects.ingress("shop", "web", "shop.example.com", "web-tls"),
    )
    with Endpoint(serving(tmp_path, issue("fallback", hosts=["ingress.local"]))) as controller:
        metrics = start(cluster, render(probeFronts=[controller.address])).metrics()
    assert metrics.states()["probes"] == "synced"
    assert metrics.label_values("rollwatch_finding", "check", kind="Ingress") == {"HostNotCovered"}


@pytest.mark.parametrize(
    ("profile", "in_platform", "elsewhere"),
    [
        ("everything", NAMESPACED, NAMESPACED),
        ("platform-namespaces", NAMESPACED, set()),
        ("no-secrets", NAMESPACED - {"secrets"}, NAMESPACED - {"secrets"}),
    ],
)
def test_rights_are_read_only_and_no_wider_than_stated(cluster, profile, in_platform, elsewhere):
    items = render(platform="openshift-platform", rbac={"profile": profile}, nodes={"enabled": True})
    install(cluster, items)

    for where in ("kube-system", "openshift-kube-apiserver-operator"):
        assert rights(cluster, "rollwatch", where) == reading(CLUSTER | in_platform)
    for where in ("shop", "default", NAMESPACE):
        assert rights(cluster, "rollwatch", where) == reading(CLUSTER | elsewhere)
    granted_in = {item["metadata"]["namespace"] for item in items if item["kind"] == "RoleBinding"} - {NAMESPACE}
    assert all(name.startswith(("openshift-", "kube-")) for name in granted_in)

    assert rights(cluster, "rollwatch-scraper", NAMESPACE) == set()
    assert rights(cluster, "rollwatch-node", NAMESPACE) == {("securitycontextconstraints", "use", ("privileged",))}
    discovery = {resource for resource, _, _ in rights(cluster, "prometheus-k8s", NAMESPACE, "openshift-monitoring")}
    assert discovery == {"services", "endpoints", "endpointslices", "pods"}
