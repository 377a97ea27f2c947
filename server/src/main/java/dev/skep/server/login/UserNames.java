package dev.skep.server.login;

import dev.skep.exec.error.ErrorCode;
import java.text.Normalizer;
import java.util.regex.Pattern;

/** A user's name becomes part of paths, log lines and DNs, so it may not be just any text. */
final class UserNames {
  private static final Pattern NAME =
      Pattern.compile("(?=.{1,128}$)[\\p{L}\\p{N}_]( ?[\\p{L}\\p{N}._@$+'-])*");

  private UserNames() {}

  static String checked(String name) {
    // A directory would take a compatibility form for the plain name, and a hook would not.
    if (!NAME.matcher(name).matches() || !Normalizer.isNormalized(name, Normalizer.Form.NFKC)) {
      throw ErrorCode.LOGIN_REFUSED.raise(
          "a user name has 1 to 128 letters, digits, single spaces and the signs _ . @ $ + ' -,"
              + " and begins with a letter, a digit or _");
    }
    return name;
  }
}
