"""The English words by which a title, a step or a name shows its subject."""

import re


def topic(choices: str) -> re.Pattern[str]:
    """Matches whole words of `spelled` text. Choices are split by blanks, and `_` is a blank."""
    return re.compile(rf"\b(?:{'|'.join(choices.split()).replace('_', ' ')})\b")


FAILURE = topic(
    r"""invalid errors? fail\w* reject\w* refus\w* den(?:y|ied|ies) declin\w* wrong incorrect
    unauthori[sz]ed unauthenticated forbidden cannot can_t negative missing expired locked
    blocked prevent\w* unable (?:is|are)_required required_fields?
    unknown malformed unavailable out_of_stock
    insufficient throws? disallow\w* offline 40[0-9] 42[29] 50[0-4] non_?existent
    (?:not|t)_(?:be_)?(?:able|allow\w*|permit\w*|possible|found|exist|match|accept\w*)
    no_(?:access|permissions?|results?|match\w*) without_(?:auth\w+|permissions?|signing|logging)"""
)
EDGE = topic(
    r"""limits? max min maximum minimum boundar\w+ thresholds? edge empty blank zero exceed\w*
    overflow\w* too long longest large largest duplicates? special unicode whitespace twice
    concurrent\w* already last_item at_most at_least beyond"""
)
CRITICAL = topic(
    """critical smoke blocker p_0 checkout payments? pay purchase place_(?:an_)?order log_?in
    sign_?in"""
)
MONEY = topic(
    r"""prices? priced pricing tax taxes vat fees? discounts? subtotal sub_total refunds? coupons?
    vouchers? invoices? payments? currency surcharges? (?:order|cart|grand|basket|checkout)_totals?
    totals?_(?:amount|cost|due|price) shipping_costs? account_balance"""
)
# These mean money only in a product that is known to handle it.
AMOUNT = topic("totals? amounts? costs? balance cents charges?")
# Controls and messages that are named after money, but show no sum.
ABOUT_MONEY = topic(
    """buttons? btn links? dialog modal forms? tabs? headers? headings? titles? status errors?
    section page_view checkbox codes? names? count length url rows? grid list methods? banner
    search country spinners? loaders? loading icons?"""
)
SUM = re.compile(r"[$€£¥₹] ?\d+(?:[.,]\d|\b(?<!\$\d))|\d ?(?:€|£|USD|EUR|GBP)\b")
COMPLIANCE = topic(
    r"""compliance regulatory disclaimers? legal gdpr prop_65 hazmat age_restrict\w*
    terms_and_conditions"""
)
SIGN_IN = topic(r"log(?:s|ged|ging)?_?(?:in|on) sign(?:s|ed|ing)?_?in authenticat\w+")
ABOUT_SIGN_IN = topic(
    r"""log(?:s|ging)?_?(?:in|on|out) sign(?:s|ing)?_?(?:in|out|up) auth authentication passwords?
    sessions? credentials? regist\w+ mfa sso oidc"""
)
PASSWORD = topic("password passwd pwd passcode passphrase")
CLEAN_UP = topic(r"clean\w* tear_?down delete[sd]? remove[sd]? clears? resets? empt(?:y|ies) purge")
MOBILE = topic(r"mobile i_?phone android tablet i_?pad pixel_\d galaxy")
ACCESSIBILITY = topic(r"a_11_y accessib\w+ axe wcag evinced")
MOCK = topic("mocks? mocked stubs? fakes?")
OVERLAY = topic("modals? dialogs?")
PLACEHOLDER = re.compile(
    r"(?:(?:a |an |this is a )?(?:dummy|placeholder)(?: (?:test|scenario|feature|spec)\b.*)?"
    r"|todo|tbd|wip|test|untitled|lorem ipsum.*)(?: \d+)?"
)
PROVIDERS = topic(
    """pay_?pal stripe adyen braintree klarna afterpay affirm fed_?ex usps dhl avalara twilio
    sendgrid mailgun recaptcha"""
)
MISSPELLED = topic(
    """sucess sucessful sucessfully succesful succesfully successfull recieve recieved seperate
    occured verfiy verfy vaild invaild shoud shoudl sould chekout checkot pasword passowrd prodcut
    porduct adress availabe avaliable dispaly dispalyed diplayed mesage messsage quantiy untill
    teh wiht accout naviagte submited cancle paymnet scenerio catagory existant visable"""
)
