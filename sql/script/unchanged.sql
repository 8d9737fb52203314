-- The steps below were chosen for these very rows, so stop if they have changed.
SET VARIABLE _ap_unchanged = (
  SELECT CASE WHEN fingerprint <> :expected THEN error(:message) END FROM :fingerprint AS now
)
