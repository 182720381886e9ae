;;; suitewise.el --- Find Playwright tests that are flaky or cannot fail  -*- lexical-binding: t; -*-

;; Version: 0.1.0
;; Package-Requires: ((emacs "28.1") (eglot "1.9"))
;; Keywords: tools, languages

;;; Commentary:

;; Connects Eglot to the suitewise language server.  Call `suitewise-setup'
;; once, then start Eglot as usual.  The suppression quick fix, offered by
;; `eglot-code-actions', asks for its reason in the minibuffer.

;;; Code:

(require 'cl-lib)
(require 'eglot)
(require 'jsonrpc)

(defgroup suitewise nil
  "Find Playwright tests that are flaky or cannot fail."
  :group 'tools)

(defcustom suitewise-command '("suitewise" "lsp")
  "The program and arguments that start the language server."
  :type '(repeat string)
  :risky t)

(defcustom suitewise-modes
  '((js-mode :language-id "javascript")
    (js-ts-mode :language-id "javascript")
    (tsx-ts-mode :language-id "typescriptreact")
    (typescript-ts-mode :language-id "typescript")
    (typescript-mode :language-id "typescript"))
  "The major modes that `suitewise-setup' gives to suitewise.
Each is written as in `eglot-server-programs'."
  :type '(repeat sexp))

(defclass suitewise-server (eglot-lsp-server) ()
  :documentation "The suitewise language server.")

;;;###autoload
(defun suitewise-setup ()
  "Make suitewise the server that Eglot starts for `suitewise-modes'."
  (interactive)
  (add-to-list 'eglot-server-programs (cons suitewise-modes #'suitewise--contact)))

(defun suitewise--contact (&rest _)
  "Tell Eglot how to start the server."
  (unless (executable-find (car suitewise-command) t)
    (user-error "Cannot find %s: run \"uv tool install .\" in a clone of suitewise, or set `suitewise-command'"
                (car suitewise-command)))
  (cons 'suitewise-server suitewise-command))

(cl-defmethod eglot-initialization-options ((_server suitewise-server))
  "Tell the server that we can ask the user for a reason."
  '(:promptForReason t))

(defun suitewise--execute (server command argument)
  "Have SERVER run COMMAND on ARGUMENT, and return its result."
  (jsonrpc-request server :workspace/executeCommand
                   (list :command command :arguments (vector argument))))

(defun suitewise--read-reason (server target)
  "Ask why TARGET is suppressed, until SERVER finds the reason substantive."
  (let* ((question (format "Reason to suppress %s %s: "
                           (plist-get target :ruleId)
                           (if (eq (plist-get target :wholeFile) t) "in this file" "here")))
         (reason (read-string question))
         (problem nil))
    (while (setq problem (plist-get (suitewise--execute server "suitewise.checkReason"
                                                        (list :reason reason))
                                    :problem))
      (setq reason (read-string (format "(%s) %s" problem question) reason)))
    reason))

(defun suitewise--suppress (server target)
  "Ask for a reason, and have SERVER write the suppression of TARGET."
  (let* ((version (buffer-chars-modified-tick))
         (reason (suitewise--read-reason server target)))
    (unless (= version (buffer-chars-modified-tick))
      (user-error "The file changed while you typed the reason.  Use the quick fix again"))
    ;; Typing the reason was the confirmation.  Later Eglots keep this name as an alias.
    (with-suppressed-warnings ((obsolete eglot-confirm-server-initiated-edits))
      (let ((eglot-confirm-server-initiated-edits nil))
        (suitewise--execute server "suitewise.suppress" `(:reason ,reason ,@target))))))

;; Older Eglots run a quick fix through `eglot-execute-command', newer ones through `eglot-execute'.
(with-suppressed-warnings ((obsolete eglot-execute-command))
  (cl-defmethod eglot-execute-command
    ((server suitewise-server) (_command (eql suitewise.promptForReason)) arguments)
    "Ask for the reason of the suppression in ARGUMENTS, and send it to SERVER."
    (suitewise--suppress server (elt arguments 0))))

(when (fboundp 'eglot-execute)
  (cl-defmethod eglot-execute ((server suitewise-server) action)
    "Ask for a reason if ACTION needs one.  Leave any other to SERVER."
    (let ((command (if (stringp (plist-get action :command)) action (plist-get action :command))))
      (if (equal (plist-get command :command) "suitewise.promptForReason")
          (suitewise--suppress server (elt (plist-get command :arguments) 0))
        (cl-call-next-method)))))

(provide 'suitewise)
;;; suitewise.el ends here
