//! What every other part uses, and what knows nothing of certificates or Kubernetes.

pub mod memo;
pub mod recall;
pub mod slips;
pub mod text;
pub mod time;
pub mod tls;
pub mod yaml;
