// The ways that people write secrets, and text that only looks like it. Model-labelled. A row holds
// § where its secret goes, so that no scanner takes this file for a leak.

const toRows = (text: string): string[] =>
  text
    .trim()
    .split('\n')
    .map((row) => row.replaceAll('⏎', '\n'));

/** Each half of each value must vanish, since half a secret is still a leak. */
export const HALVES = ['q7Zr2Lm9', 'Xv4Tb8Nw'] as const;
export const fill = (row: string, value = HALVES.join('')): string =>
  row.replace('§,§', HALVES.join(',')).replaceAll('§', value);

export const SECRETS = toRows(String.raw`
Authorization: §
curl -H "Authorization: §" https://example.com
curl -H 'Authorization: ApiKey §' https://example.com
Authorization: SSWS §
authorization: token §
Proxy-Authorization: Basic §
Authorization: Digest username="me", response="§"
{"Authorization": "§"}
headers["Authorization"] = "Bot §"
curl -H "X-Api-Key: §" example.com
curl -H "PRIVATE-TOKEN: §" example.com
Ocp-Apim-Subscription-Key: §
API_KEY_OPENAI=§
export GITHUB_TOKEN_CI=§
DB_PASSWORD_REPLICA="§"
apiKeyOpenai: '§'
MYSQL_PWD=§ mysql
GH_PAT=§
$env:API_KEY = "§"
ENV API_TOKEN §
git clone https://§@example.com/a/b.git
git clone https://§:x-oauth-basic@example.com/a/b.git
postgres://me:§@db/shop
https://example.com/v1?key=§&page=2
https://example.com/blob?sv=2020&sig=§
redis-cli -a §
redis-cli -h cache -p 6379 -a '§' ping
mongosh -u me -p §
sqlcmd -S db -U sa -P §
az login --service-principal -u app -p §
openssl rsa -in a.pem -passin pass:§
gh secret set DEPLOY --body §
npm config set //example.com/:_authToken §
API key: §
Secret Access Key: §
**Password:** §
my password is §
- name: DB_PASSWORD⏎  value: §
- name: API_TOKEN⏎  value: "§"
{"name": "DB_PASSWORD", "value": "§"}
<add key="ApiKey" value="§" />
PASSWORD=§,§ make
login --password §,§ -v
password: §,§ # note
password: |⏎  §
machine example.com login me password §
Server=db;Uid=me;Pwd=§;
CREATE USER me IDENTIFIED BY '§';
define('DB_PASSWORD', '§');
{"auths": {"example.com": {"auth": "§"}}}
Authorization: AWS4-HMAC-SHA256 Credential=me/2024/s3, SignedHeaders=host, Signature=§
wget --header="Authorization: Splunk §" example.com
http example.com Authorization:§
req.Header.Set("Authorization", "Token §")
xhr.setRequestHeader('X-Auth-Token', '§')
X-Vault-Token: §
Set-Cookie: sid=§; HttpOnly
curl -b "session=§" example.com
curl -u §: example.com
curl -d "client_id=app&client_secret=§&scope=a" example.com
SECRET_KEY_DJANGO = '§'
set SLACK_TOKEN_BOT=§
setx OPENAI_API_KEY "§"
PGPASSWORD=§ psql
docker run -e REDIS_PASS=§ redis
kubectl create secret generic db --from-literal=password=§
helm install shop --set db.password=§,§
java -Dspring.datasource.password=§ -jar a.jar
SENTRY_DSN=https://§@example.com/12
pip install git+https://§@example.com/a/b
amqps://me:§@queue:5671
redis-cli --no-auth-warning -u redis://cache -a §
requirepass §
vault login §
htpasswd -b users me §
smbclient //files/share -U me%§
echo § | docker login -u me --password-stdin
ConvertTo-SecureString "§" -AsPlainText
git config --global github.token §
Client secret: §
API Key = §
Here is the access token: §
Passwort: §
| API key | § |
- value: §⏎  name: DB_PASSWORD
  - name: "STRIPE_SECRET"⏎    value: '§,§'
{ name = "API_TOKEN", value = "§" }
<property name="password" value="§"/>
<apiKey>§</apiKey>
client-key-data: §
token := "§"
private static final String API_KEY = "§";
let password: &str = "§";
requests.get(url, auth=("me", "§"))
os.getenv("API_KEY", "§")
const key = process.env.API_KEY || '§';
TOKEN="${'$'}{TOKEN:-§}"
DefaultEndpointsProtocol=https;AccountName=a;AccountKey=§;
ALTER ROLE me WITH PASSWORD '§';
psk="§"
`);

export const LOOK_ALIKES = toRows(String.raw`
Authorization: Bearer $TOKEN
curl -H "Authorization: token $GH_TOKEN" example.com
Authorization: <token>
Authorization: required for every route
API_KEY_FILE=/run/keys/openai
TOKEN_URL=https://example.com/oauth
PASSWORD_MIN_LENGTH=12
token_type: bearer
secretName: shop-tls
max_tokens: 4096
tokenizer = "cl100k_base"
const token = getToken();
token = os.environ["TOKEN"]
apiKey: process.env.API_KEY,
password: string;
def login(password: str, token=None):
ssh://git@example.com/a/b.git
https://alice@example.com/a/b.git
redis-cli -h cache -p 6379 ping
ls -a src
- name: PORT⏎  value: "8080"
- name: DB_PASSWORD⏎  valueFrom:⏎    secretKeyRef:⏎      name: db
the password is incorrect
Unexpected token: }
PWD=/home/me/shop
Bearer authentication is used
author: alice
https://example.com/?key=name
PRIMARY_KEY=id
id-token: write
Authorization: Bearer ${'$'}{{ secrets.TOKEN }}
headers.Authorization = buildHeader(user)
authorization_url: https://example.com/oauth2
Access-Control-Allow-Headers: Authorization, Content-Type
GITHUB_TOKEN: ${'$'}{{ github.token }}
set TOKEN=%CI_TOKEN%
API_KEY=
API_KEY=<your key>
TOKEN_EXPIRES_IN=3600
SSH_AUTH_SOCK=/tmp/agent.sock
AUTH_ENABLED=true
credentials: 'include'
self.token = token
password = input("Password: ")
if token == expected:
tokens_used: 1520
input_token_count: 12
bypass=1 compass=north
--- PASS: TestLogin (0.01s)
passed: 12
auth: basic
git commit -m "Fix token refresh"
docker run -p 8080:80 nginx
mongosh --port 27017 shop
gh auth login --with-token < token.txt
kubectl get secret shop -o yaml
- name: TOKEN_TTL⏎  value: "60"
npm install jsonwebtoken@9.0.2
`);

/** Harmless, but a plain word after a label may as well be a password, so it is hidden. */
export const OVER_HIDDEN = ['Enter your password: then press Enter', 'API key: see the dashboard'];
