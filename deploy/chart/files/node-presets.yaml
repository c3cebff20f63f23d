# A path that matches nothing is a failed source, so each must exist on workers and control-plane nodes alike.
#   folders      mounted read-only. Never single files: a mounted file goes stale when it is replaced by a rename.
#   hidden       covered by an empty volume, inside those folders
#   files        what is read
#   kubeconfigs  what must trust nodes.apiServer
openshift:
  folders: [/etc/kubernetes, /var/lib/kubelet]
  # The kubelet's kubeconfig shares its folder with every pod's volumes.
  hidden: [/var/lib/kubelet/pods, /var/lib/kubelet/plugins]
  files: [/etc/kubernetes, /var/lib/kubelet/kubeconfig, /var/lib/kubelet/pki]
  kubeconfigs: [/etc/kubernetes/kubeconfig, /var/lib/kubelet/kubeconfig]
kubeadm:
  folders: [/etc/kubernetes, /var/lib/kubelet/pki]
  hidden: []
  # Not all of /etc/kubernetes: upgrades leave backups in its tmp/.
  files: [/etc/kubernetes/pki, /etc/kubernetes/*.conf, /var/lib/kubelet/pki]
  kubeconfigs: [/etc/kubernetes/kubelet.conf]
none:
  folders: []
  hidden: []
  files: []
  kubeconfigs: []
