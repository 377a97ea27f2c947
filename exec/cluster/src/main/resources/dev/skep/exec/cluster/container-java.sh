#!/usr/bin/env bash
# Stands in for bin/java in a container. It finds a Java that can run Skep, and if that one fails, copies
# the reason to standard error, the only log that YARN reports to the client. Shipment sets the variables.

IFS=: read -ra homes <<<"${SKEP_JAVA_HOME:-}"
# The client's runtime may not start on a node with another processor or an older C library.
if [ -n "${SKEP_SHIPPED_JAVA:-}" ]; then homes+=("$PWD/$SKEP_SHIPPED_JAVA" /usr/lib/jvm/*); fi

# A site's options are often those of Java 8.
lenient=-XX:+IgnoreUnrecognizedVMOptions
options=()
for option; do
  case $option in
    -Djava.ext.dirs=* | -Djava.endorsed.dirs=* | -Xbootclasspath/p:*) ;;
    -Dyarn.app.container.log.dir=*) logs=${option#*=} && options+=("$option") ;;
    *) options+=("$option") ;;
  esac
done

found=
tried=
for home in "${homes[@]}"; do
  answer=$("$home/bin/java" $lenient -Xmx16m -XX:CompressedClassSpaceSize=16m -version 2>&1)
  if [[ $answer =~ version\ \"([0-9]+)[^\"]*\" ]]; then
    if [ "${BASH_REMATCH[1]}" -ge 17 ]; then found=$home && break; fi
    answer=${BASH_REMATCH[0]}
  fi
  tried+=$'\n'"${home#"$PWD"/}: ${answer##*bin/java: }"
done
if [ -z "$found" ]; then
  echo "No Java 17 or later starts on $HOSTNAME ($(uname -sm)); set skep.cluster.java.home" \
    "or skep.cluster.java.shipped. These were tried:$tried" >&2
  exit 1
fi
export JAVA_HOME=$found
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in C | POSIX) export LC_ALL=C.UTF-8 ;; esac

# YARN signals the whole process group, so Java gets these too.
trap : TERM QUIT
"$found/bin/java" $lenient ${SKEP_JVM_OPTIONS:+"@$SKEP_JVM_OPTIONS"} "${options[@]}"
status=$?

if [ $status != 0 ] && [ -n "${logs:-}" ]; then
  {
    # The JVM reports a crash, or a heap that it cannot have, on standard output.
    tail -n 20 "$logs/stdout"
    # The last error in Hadoop's log, without its stack frames.
    awk '/^[0-9-]+ [0-9:,]+ \[?[A-Z]+\]? / { wanted = $3 ~ /ERROR|FATAL/; if (wanted) entry = "" }
      wanted && !/^\t/ { entry = entry $0 "\n" } END { printf "%s", entry }' "$logs/syslog" | tail -n 10
  } 2>/dev/null | cut -c 1-400 >&2
fi
exit $status
