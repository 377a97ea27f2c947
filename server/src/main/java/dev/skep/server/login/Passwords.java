package dev.skep.server.login;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;

/** Checks names and passwords, for many threads at once. */
interface Passwords {
  /** The name that the user goes by. Throws {@link #wrong} or another refusal. */
  String verify(String user, String password);

  /** The same for every cause, so that it does not tell a stranger which users exist. */
  static SkepException wrong(String user) {
    return ErrorCode.LOGIN_REFUSED.raise("wrong user name or password for " + user);
  }
}
