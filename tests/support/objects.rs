//! Kubernetes objects as JSON. An `id` is `NAMESPACE/NAME`, or `NAME` for a cluster-scoped object.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};

use super::{cert::Cert, rfc3339};

pub fn encoded(bytes: impl AsRef<[u8]>) -> String {
    BASE64_STANDARD.encode(bytes)
}

pub fn object(api_version: &str, kind: &str, id: &str) -> Value {
    let metadata = match id.split_once('/') {
        Some((namespace, name)) => json!({"namespace": namespace, "name": name}),
        None => json!({"name": id}),
    };
    json!({"apiVersion": api_version, "kind": kind, "metadata": metadata})
}

/// An opaque Secret with one value; add more with [`Edit::data`].
pub fn secret(id: &str, key: &str, value: impl AsRef<[u8]>) -> Value {
    object("v1", "Secret", id).set("/type", "Opaque").data(key, value)
}

pub fn tls(id: &str, cert: &Cert) -> Value {
    secret(id, "tls.crt", cert.pem()).data("tls.key", cert.key_pem()).set("/type", "kubernetes.io/tls")
}

/// A TLS Secret as library-go writes it.
pub fn managed(id: &str, cert: &Cert) -> Value {
    tls(id, cert)
        .annotate("auth.openshift.io/certificate-not-before", &rfc3339(cert.not_before))
        .annotate("auth.openshift.io/certificate-not-after", &rfc3339(cert.not_after))
}

pub fn configmap(id: &str, key: &str, text: &str) -> Value {
    object("v1", "ConfigMap", id).data(key, text)
}

pub fn list(items: &[Value]) -> Value {
    json!({"apiVersion": "v1", "kind": "List", "items": items})
}

/// Chained changes to an object.
pub trait Edit: Sized {
    /// Sets the field at `/a/b/c`, making the objects on the way.
    fn set(self, path: &str, value: impl Into<Value>) -> Self;
    /// Removes the field at a JSON pointer, which must exist.
    fn without(self, pointer: &str) -> Self;
    fn annotate(self, key: &str, value: &str) -> Self;
    fn label(self, key: &str, value: &str) -> Self;
    /// Adds a value to a Secret, encoded, or to a ConfigMap, as text.
    fn data(self, key: &str, value: impl AsRef<[u8]>) -> Self;

    fn owned_by(self, kind: &str, name: &str) -> Self {
        let owner = json!({"apiVersion": "v1", "kind": kind, "name": name, "uid": name, "controller": true});
        self.set("/metadata/ownerReferences", json!([owner]))
    }

    fn created(self, at: i64) -> Self {
        self.set("/metadata/creationTimestamp", rfc3339(at))
    }
}

impl Edit for Value {
    fn set(mut self, path: &str, value: impl Into<Value>) -> Self {
        *path.split('/').skip(1).fold(&mut self, |parent, key| &mut parent[key]) = value.into();
        self
    }

    fn without(mut self, pointer: &str) -> Self {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        self.pointer_mut(parent).unwrap().as_object_mut().unwrap().remove(&key.replace("~1", "/")).unwrap();
        self
    }

    fn annotate(mut self, key: &str, value: &str) -> Self {
        self["metadata"]["annotations"][key] = value.into();
        self
    }

    fn label(mut self, key: &str, value: &str) -> Self {
        self["metadata"]["labels"][key] = value.into();
        self
    }

    fn data(mut self, key: &str, value: impl AsRef<[u8]>) -> Self {
        let is_secret = self["kind"] == "Secret";
        let text = if is_secret { encoded(value) } else { String::from_utf8(value.as_ref().into()).unwrap() };
        self["data"][key] = text.into();
        self
    }
}
