# shellcheck shell=bash disable=SC2154 # The matrix sources this, after common.sh.
# A real etcd and API server, from the PATH. There is no container engine, so a loop stands in for the kubelet.

start_kubernetes() {
  mkdir kubernetes
  export KUBECONFIG=$work/kubernetes/config
  local token
  token=$(openssl rand -hex 16)
  echo "$token,test,test,system:masters" >kubernetes/tokens
  openssl genrsa -out kubernetes/key 2048
  etcd --data-dir kubernetes/etcd --unsafe-no-fsync >etcd.log 2>&1 &
  await_port 2379 $!
  kube-apiserver --etcd-servers http://127.0.0.1:2379 --bind-address 127.0.0.1 --advertise-address 127.0.0.1 \
    --endpoint-reconciler-type none --cert-dir kubernetes --token-auth-file kubernetes/tokens \
    --service-account-issuer test --service-account-{,signing-}key-file=kubernetes/key \
    --disable-admission-plugins ServiceAccount --watch-cache=false >apiserver.log 2>&1 &
  await_port 6443 $!
  kubectl config set-cluster test --server https://127.0.0.1:6443 --certificate-authority "$work/kubernetes/apiserver.crt"
  kubectl config set-credentials test --token "$token"
  kubectl config set-context test --cluster test --user test --namespace default
  kubectl config use-context test
  timeout 60 sh -c 'until kubectl get namespace default; do sleep 1; done'
  kubectl get pods --watch --output name | while read -r pod; do
    if mkdir "kubernetes/${pod#pod/}" 2>/dev/null; then
      run_pod "${pod#pod/}" >"${pod#pod/}.log" 2>&1 </dev/null &
    fi
  done &
}

# Does what the entry point of Spark's image does, as a plain process.
run_pod() (
  cd "kubernetes/$1" || exit
  local options=() name value
  while IFS='=' read -r name value; do
    case $name in
      SPARK_JAVA_OPT_*) options+=("$value") ;;
      *) local "$name=$value" ;;
    esac
  done < <(kubectl get pod "$1" --output 'jsonpath={range .spec.containers[0].env[*]}{.name}={.value}{"\n"}{end}')
  kubectl patch pod "$1" --subresource status --patch '{"status": {"phase": "Running"}}'
  SPARK_LOCAL_DIRS=$PWD "$JAVA_HOME/bin/java" "${options[@]}" "-Xmx$SPARK_EXECUTOR_MEMORY" -cp "$SPARK_HOME/jars/*" \
    org.apache.spark.scheduler.cluster.k8s.KubernetesExecutorBackend --driver-url "$SPARK_DRIVER_URL" \
    --executor-id "$SPARK_EXECUTOR_ID" --cores "$SPARK_EXECUTOR_CORES" --app-id "$SPARK_APPLICATION_ID" \
    --hostname 127.0.0.1 --resourceProfileId "$SPARK_RESOURCE_PROFILE_ID" --podName "$1" || true
  kubectl delete pod "$1" --ignore-not-found
)

behaves_on_kubernetes() {
  start_kubernetes
  behaves --master k8s://https://127.0.0.1:6443 --conf spark.kubernetes.container.image=unused
}
