/* Certificates, by GnuTLS. */
#include "web/certificate.h"

#include <errno.h>
#include <gnutls/x509.h>
#include <sodium.h>
#include <string.h>
#include <unistd.h>

static onr_certificate *create_empty(onr_heap *heap, onrep_error *error) {
    onr_certificate *made = onr_alloc_zeroed(heap, sizeof *made);
    if (made && gnutls_certificate_allocate_credentials(&made->credentials) == 0) {
        made->holders = 1;
        return made;
    }
    onr_free(heap, made, sizeof *made);
    onr_fail(error, ONREP_ERROR_MEMORY, "out of memory");
    return NULL;
}

void onr_certificate_let_go(onr_heap *heap, onr_certificate *certificate) {
    if (!certificate || --certificate->holders > 0) return;
    gnutls_certificate_free_credentials(certificate->credentials);
    onr_free(heap, certificate, sizeof *certificate);
}

static bool is_readable(const char *path, onrep_error *error) {
    if (access(path, R_OK) == 0) return true;
    onr_fail(error, ONREP_ERROR_SYSTEM, "cannot read \"%.150s\": %s", path, strerror(errno));
    return false;
}

static int find_key_type(onr_certificate *certificate) {
    gnutls_x509_privkey_t key;
    int status = gnutls_certificate_get_x509_key(certificate->credentials, 0, &key);
    if (status < 0) return status;
    certificate->key_type = gnutls_x509_privkey_get_pk_algorithm(key);
    gnutls_x509_privkey_deinit(key);
    return 0;
}

onr_certificate *onr_certificate_read(onr_heap *heap, const char *chain_file, const char *key_file,
                                      onrep_error *error) {
    if (!is_readable(chain_file, error) || !is_readable(key_file, error)) return NULL;
    onr_certificate *read = create_empty(heap, error);
    if (!read) return NULL;
    int status = gnutls_certificate_set_x509_key_file2(
        read->credentials, chain_file, key_file, GNUTLS_X509_FMT_PEM, NULL, GNUTLS_PKCS_PLAIN);
    if (status >= 0) status = find_key_type(read);
    if (status >= 0) return read;
    onr_certificate_let_go(heap, read);
    onr_fail(error, ONREP_ERROR_ARGUMENT,
             "\"%.60s\" and \"%.60s\" are not a certificate and its unencrypted key in PEM: %s",
             chain_file, key_file, gnutls_strerror(status));
    return NULL;
}

/* Browsers accept by hash only a certificate of version 3 with a P-256 key. */
static int sign_own(gnutls_x509_crt_t certificate, gnutls_x509_privkey_t key, int64_t from,
                    int64_t until) {
    uint8_t serial[16];
    randombytes_buf(serial, sizeof serial);
    serial[0] = 1; /* it must be positive */
    int status = gnutls_x509_privkey_generate(key, GNUTLS_PK_ECDSA,
                                              GNUTLS_CURVE_TO_BITS(GNUTLS_ECC_CURVE_SECP256R1), 0);
    if (!status) status = gnutls_x509_crt_set_version(certificate, 3);
    if (!status) status = gnutls_x509_crt_set_serial(certificate, serial, sizeof serial);
    if (!status) status = gnutls_x509_crt_set_dn(certificate, "CN=onrep", NULL);
    if (!status) status = gnutls_x509_crt_set_activation_time(certificate, (time_t)from);
    if (!status) status = gnutls_x509_crt_set_expiration_time(certificate, (time_t)until);
    if (!status) status = gnutls_x509_crt_set_key(certificate, key);
    if (!status) status = gnutls_x509_crt_set_key_usage(certificate, GNUTLS_KEY_DIGITAL_SIGNATURE);
    return status ? status
                  : gnutls_x509_crt_sign2(certificate, certificate, key, GNUTLS_DIG_SHA256, 0);
}

static int fill_with_own(onr_certificate *made, int64_t from, int64_t until) {
    gnutls_x509_privkey_t key = NULL;
    gnutls_x509_crt_t certificate = NULL;
    uint8_t hash[32] = {0};
    size_t size = sizeof hash;
    int status = gnutls_x509_privkey_init(&key);
    if (!status) status = gnutls_x509_crt_init(&certificate);
    if (!status) status = sign_own(certificate, key, from, until);
    if (!status)
        status = gnutls_x509_crt_get_fingerprint(certificate, GNUTLS_DIG_SHA256, hash, &size);
    if (!status) status = gnutls_certificate_set_x509_key(made->credentials, &certificate, 1, key);
    sodium_bin2hex(made->hash, sizeof made->hash, hash, sizeof hash);
    gnutls_x509_crt_deinit(certificate);
    gnutls_x509_privkey_deinit(key);
    return status;
}

onr_certificate *onr_certificate_make(onr_heap *heap, int64_t from, int64_t until,
                                      onrep_error *error) {
    onr_certificate *made = create_empty(heap, error);
    if (!made) return NULL;
    int status = fill_with_own(made, from, until);
    if (status >= 0) return made;
    onr_certificate_let_go(heap, made);
    onr_fail(error, ONREP_ERROR_SYSTEM, "cannot make a certificate: %s", gnutls_strerror(status));
    return NULL;
}
