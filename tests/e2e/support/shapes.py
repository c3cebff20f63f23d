"""Inputs that grow along one dimension which a tenant controls. Each takes its size."""

from collections.abc import Callable, Iterator

from cryptography.hazmat.primitives.asymmetric import rsa

from support import objects
from support.certs import authority, days, issue
from support.objects import Object, b64, resource, tls_secret

GATEWAY_API = "gateway.networking.k8s.io/v1"


def hosts(count: int) -> list[str]:
    return [f"h{number}.example.com" for number in range(count)]


def hosts_of_one_ingress(count: int) -> Iterator[Object]:
    yield tls_secret("shop", "web", issue("web", hosts=hosts(count)))
    spec = {"tls": [{"hosts": hosts(count), "secretName": "web"}]}
    yield resource("networking.k8s.io/v1", "Ingress", "web", "shop") | {"spec": spec}


def names_by_constraints(count: int) -> Iterator[Object]:
    signer = issue("ca", is_ca=True, ends=days(999), forbids=[f"h{number}.example.org" for number in range(count)])
    yield tls_secret("shop", "web", issue("web", issuer=signer, hosts=hosts(count)), signer)
    yield objects.ingress("shop", "web", "h0.example.com", "web")


def namesake_cas(count: int) -> Iterator[Object]:
    """In each namespace a CA called `ca` and an expired leaf, which only their signatures tie together."""
    for number in range(count):
        signer = issue("ca", is_ca=True, key_ids=False)
        leaf = issue("web", issuer=signer, hosts=["web.example.com"], ends=days(-1), key_ids=False)
        yield tls_secret(f"team-{number}", "web", leaf, signer)


def cas_with_one_key(count: int) -> Iterator[Object]:
    first = authority("ca")
    for number in range(count):
        again = issue("ca", is_ca=True, key=first.key, ends=days(365 + number / 10))
        yield tls_secret("shop", f"web-{number}", issue("web", issuer=again, hosts=["web.shop.svc"]), again)


def hook(number: int, service: str, bundle: str) -> Object:
    client = {"service": {"namespace": "shop", "name": service}, "caBundle": b64(bundle)}
    return objects.webhooks("Validating", f"hook-{number}", client)


def hooks_of_one_namespace(count: int) -> Iterator[Object]:
    signer = authority("ca")
    for number in range(count):
        yield tls_secret("shop", f"hook-{number}", issue("hook", issuer=signer, hosts=[f"hook-{number}.shop.svc"]))
        yield hook(number, f"hook-{number}", signer.pem)


def hooks_by_secrets_of_one_service(count: int) -> Iterator[Object]:
    signer = authority("ca")
    for number in range(count):
        yield tls_secret("shop", f"hook-{number}", issue("hook", issuer=signer, hosts=["hook.shop.svc"]))
        yield hook(number, "hook", signer.pem)


def certificates_beside_one_key(count: int) -> Iterator[Object]:
    own = issue("web", key=rsa.generate_private_key(65537, 4096))
    others = {f"member-{number}.crt": issue(f"member-{number}").pem for number in range(count)}
    yield objects.secret("shop", "many", others | {"server.key": own.key_pem})


def routes_of_one_gateway(count: int) -> Iterator[Object]:
    yield tls_secret("shop", "web", issue("web", hosts=hosts(count)))
    yield objects.gateway("shop", "edge", "*.example.com", "web")
    for number, host in enumerate(hosts(count)):
        spec = {"parentRefs": [{"name": "edge"}], "hostnames": [host]}
        yield resource(GATEWAY_API, "HTTPRoute", f"route-{number}", "shop") | {"spec": spec}


def listener_sets(count: int) -> Iterator[Object]:
    for number, host in enumerate(hosts(count)):
        yield tls_secret("shop", f"web-{number}", issue("web", hosts=[host]))
        yield objects.gateway("shop", f"set-{number}", host, f"web-{number}") | {"kind": "ListenerSet"}


def declared_fronts(count: int) -> Iterator[Object]:
    """Traefik's, which may take a host's certificate from any front of the namespace."""
    for number, host in enumerate(hosts(count)):
        yield tls_secret("shop", f"web-{number}", issue("web", hosts=[host]))
        spec = {"routes": [{"match": f"Host(`{host}`)"}], "tls": {"secretName": f"web-{(number + 1) % count}"}}
        yield resource("traefik.io/v1alpha1", "IngressRoute", f"route-{number}", "shop") | {"spec": spec}


# With the largest size that is measured.
SHAPES: dict[Callable[[int], Iterator[Object]], int] = {
    hosts_of_one_ingress: 35_000,
    names_by_constraints: 20_000,
    namesake_cas: 5_000,
    cas_with_one_key: 5_000,
    hooks_of_one_namespace: 5_000,
    hooks_by_secrets_of_one_service: 2_000,
    certificates_beside_one_key: 1_500,
    routes_of_one_gateway: 20_000,
    listener_sets: 5_000,
    declared_fronts: 5_000,
}
